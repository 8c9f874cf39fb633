"""The tasks that propose points for any strategy: the initial design, and one search."""

from typing import NamedTuple

from lemmacheck.domains.point import Point
from lemmacheck.engine.config import STRATEGY_CONFIG
from lemmacheck.engine.objective_factory import OBJECTIVE_TYPES, create_objective
from lemmacheck.engine.premises.model import project_points
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.random_streams import StreamKey, create_generator
from lemmacheck.search.initial_design import create_design, enumerate_design
from lemmacheck.search.objective import Candidate
from lemmacheck.search.portfolio import PortfolioSearch
from lemmacheck.search.shapes import create_widest_layout
from lemmacheck.search.statistics import SearchStatistics


class Design(NamedTuple):
    points: list[Point]
    is_exhaustive: bool  # whether `points` is the whole space


class SearchRequest(NamedTuple):
    labels: StreamKey  # identify the search's random streams
    budget_fraction: float
    initial_points: list[Point]
    pins: dict[str, float]
    work_fraction: float = STRATEGY_CONFIG.work_fraction  # of the work budget, per point of a random claim


def compute_search_budget(evaluator: ClaimEvaluator, pins: dict[str, float]) -> float:
    """Return the budget of a whole search under `pins`, in plain calls."""
    width = create_widest_layout(evaluator.space, pins).width + len(evaluator.space.size_names)
    return OBJECTIVE_TYPES[evaluator.profile.kind].compute_budget(evaluator.budget, width)


def satisfies_premises(evaluator: ClaimEvaluator, point: Point, max_cost: float) -> bool:
    """Return whether `point` satisfies the premises. Above `max_cost` it is assumed to, without a call."""
    values = evaluator.space.decode_point(point)
    if values is None or evaluator.cost_model.evaluate_rule(values) > max_cost:
        return values is not None
    call = Call(values, evaluator.profile.derive_stream("premises"), evaluator.cost_model.min_batch_size)
    try:
        return evaluator.evaluate_call(call) is not None
    except Exception:
        return True  # verification distinguishes an error from an overflow


def select_design_points(evaluator: ClaimEvaluator, pins: dict[str, float]) -> Design:
    """Return corner and space-filling points under `pins` that satisfy the premises, or all points of a small space."""
    space, count = evaluator.space, evaluator.budget.point_count
    if (all_points := enumerate_design(space, pins, count)) is not None:
        return Design(all_points, is_exhaustive=True)
    rng = create_generator(evaluator.profile.derive_stream("points"))
    max_cost = evaluator.budget.work_budget * STRATEGY_CONFIG.premise_check_fraction
    points: list[Point] = []
    for _ in range(STRATEGY_CONFIG.max_design_attempt_count):
        for point in create_design(space, evaluator.cost_model.clamp_to_cost_limit, pins, rng, count):
            if len(points) < count + 1 and satisfies_premises(evaluator, point, max_cost):
                points.append(point)
        if len(points) > count // 2:
            break
    else:
        design = create_design(space, evaluator.cost_model.clamp_to_cost_limit, pins, rng, count)[::-1]
        points = space.deduplicate_points(points + project_points(evaluator, design, rng))[: count + 1]
    return Design(points, is_exhaustive=False)


def run_search(evaluator: ClaimEvaluator, request: SearchRequest) -> tuple[list[Candidate], SearchStatistics]:
    """Run the search of `request`, and return its candidates, the best first, and its statistics."""
    profile = evaluator.profile
    objective = create_objective(evaluator, profile.derive_stream("search", *request.labels), request.work_fraction)
    rng = create_generator(profile.derive_stream("moves", *request.labels))
    budget = request.budget_fraction * compute_search_budget(evaluator, request.pins)
    search = PortfolioSearch(objective, request.pins, rng, budget, evaluator.budget.evaluation_budget)
    return search.find_candidates(request.initial_points), objective.collect_statistics()
