"""The maximization of an `Objective` over a parameter space. It may be greedy, since it only proposes points."""
