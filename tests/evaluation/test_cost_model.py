from lemmacheck import P, claim
from lemmacheck.domains import reals
from lemmacheck.evaluation.cost_model import CostCache


def test_a_cost_that_depends_on_a_real_number_is_measured_each_time(make_evaluator):
    @claim("steps", rate=reals(0.001, 1))
    def check_steps(rng, size, rate):
        return P(rng.random((size, round(1 / rate))).mean(axis=1) > 2) <= 0.5

    cache = CostCache(make_evaluator(check_steps).cost_model)
    costs = [cache.estimate_cost({"rate": rate}).replicate_work for rate in [1.0, 0.01] * 20 + [0.001]]
    assert costs[-1] >= 1000
