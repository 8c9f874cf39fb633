"""The choice of the objective for a claim."""

from lemmacheck.engine.config import STRATEGY_CONFIG
from lemmacheck.engine.objectives import ClaimObjective, DeterministicObjective, RandomPointwiseObjective
from lemmacheck.engine.sampled_objective import SampledObjective
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind
from lemmacheck.random_streams import StreamKey

OBJECTIVE_TYPES: dict[ClaimKind, type[ClaimObjective]] = {
    ClaimKind.DETERMINISTIC: DeterministicObjective,
    ClaimKind.RANDOM_POINTWISE: RandomPointwiseObjective,
    ClaimKind.SAMPLED: SampledObjective,
}


def create_objective(
    evaluator: ClaimEvaluator, stream: StreamKey = (), work_fraction: float = STRATEGY_CONFIG.work_fraction
) -> ClaimObjective:
    """Return the objective for the claim of `evaluator`, with `work_fraction` of the work budget per point."""
    return OBJECTIVE_TYPES[evaluator.profile.kind](evaluator, stream, work_fraction * evaluator.budget.work_budget)
