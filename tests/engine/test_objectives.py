import pytest

from lemmacheck import P, claim
from lemmacheck.engine.sampled_objective import SampledObjective
from lemmacheck.random_streams import create_generator
from lemmacheck.sampling.margin import MarginEstimator
from lemmacheck.sampling.relation_summary import summarize_relation


@pytest.mark.parametrize(
    "relation", [lambda u: P(u < 0.3) <= 0.2, lambda u: P(u < 0.7) >= 0.8, lambda u: P(u < 0.3) <= 1.5]
)
def test_a_plain_tail_bound_has_the_same_score_on_the_fast_and_the_general_path(make_evaluator, relation):
    @claim("plain")
    def check_plain(rng, size):
        return relation(rng.random(size))

    objective = SampledObjective(make_evaluator(check_plain), ("key",), 5000)
    (score,) = objective.evaluate_batch([{}]).scores.values
    size = objective.statistics.sample_count
    summary = summarize_relation(relation(create_generator(("key",)).random(size)), size, None)
    assert score == pytest.approx(MarginEstimator(summary).compute_scores().max().value)
