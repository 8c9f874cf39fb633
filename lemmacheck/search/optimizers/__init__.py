"""Local optimizers. Each is an `Optimizer`, and evaluates points through its `OptimizerRun`."""
