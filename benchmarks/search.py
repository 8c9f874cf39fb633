"""The search on the published and the hard claims: against its peers at equal evaluation budgets, or over many seeds.

The peers get the same coordinates, the same scale-free score and the same rounding-error check as the search.
"""

import argparse
import contextlib
import fnmatch
import runpy
import sys
from collections.abc import Callable
from pathlib import Path

import hypothesis
import numpy as np
from hypothesis import strategies
from hypothesis.extra.numpy import arrays
from scipy.optimize import differential_evolution
from threadpoolctl import threadpool_limits

from lemmacheck import check
from lemmacheck.claims import Claim, record_claims
from lemmacheck.domains.point import Point
from lemmacheck.engine.objective_factory import create_objective
from lemmacheck.engine.profiling import profile_claim
from lemmacheck.evaluation.evaluator import ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimProfile
from lemmacheck.result import Verdict
from lemmacheck.search.objective import Candidate
from lemmacheck.search.portfolio import PortfolioSearch
from lemmacheck.search.shapes import create_widest_layout
from lemmacheck.settings import Settings

EXAMPLES = Path(__file__).parent.parent / "examples"
MAX_RATIOS = {"dkw/massart": 0.93642}  # the largest ratio in the domain, where it is not 1
MIN_SCORE = -50.0  # a floor, so that the peers see only finite scores of moderate size
SMALL_BUDGET, LARGE_BUDGET = 2000, 25_000  # evaluations
SAMPLED_TOLERANCE, DETERMINISTIC_TOLERANCE = 0.02, 0.001  # relative, on the largest ratio of a true claim

# Takes an evaluator, a seed and an evaluation budget, and returns whether it found a violation.
type SearchMethod = Callable[[ClaimEvaluator, int, int], bool]


class StopSearch(BaseException):
    """A peer has found a violation or exhausted its evaluation budget."""


class BudgetedObjective:
    """Scores a peer's points, and raises `StopSearch` at a verified violation or after `evaluation_budget` points."""

    def __init__(self, evaluator: ClaimEvaluator, evaluation_budget: int) -> None:
        self.objective = create_objective(evaluator)
        self.remaining_evaluations = evaluation_budget
        self.found_violation = False

    def score_point(self, point: Point) -> float:
        score = self.objective.evaluate_batch([self.objective.space.decode_point(point)]).scores.get_score(0).value
        if score > 0:
            verified = self.objective.verify_candidate(Candidate(score, point))
            self.found_violation = verified is not None and verified.score > 0
            score = MIN_SCORE
        self.remaining_evaluations -= 1
        if self.found_violation or self.remaining_evaluations <= 0:
            raise StopSearch
        return max(score, MIN_SCORE)


def search_with_lemmacheck(evaluator: ClaimEvaluator, seed: int, evaluation_budget: int) -> bool:
    objective, rng = create_objective(evaluator), np.random.default_rng(seed)
    search = PortfolioSearch(objective, {}, rng, evaluation_budget, evaluator.budget.evaluation_budget)
    search.find_candidates()
    return search.evaluations_to_violation is not None and search.evaluations_to_violation <= evaluation_budget


def search_with_differential_evolution(evaluator: ClaimEvaluator, seed: int, evaluation_budget: int) -> bool:
    """Use SciPy's defaults, and restart on convergence. Arrays have their maximum size and are truncated to fit."""
    objective = BudgetedObjective(evaluator, evaluation_budget)
    layout, sizes = create_widest_layout(evaluator.space, {}), evaluator.space.size_names
    bounds = [(low, 1.0) for low in layout.lower_bounds] + [(0.0, 1.0)] * len(sizes)
    rng = np.random.default_rng(seed)

    def compute_loss(row: np.ndarray) -> float:
        return -objective.score_point(
            layout.unpack(row).with_coordinates(dict(zip(sizes, row[layout.width :], strict=True)))
        )

    with contextlib.suppress(StopSearch):
        while True:
            differential_evolution(compute_loss, bounds, rng=rng)
    return objective.found_violation


def search_with_hypothesis(evaluator: ClaimEvaluator, seed: int, evaluation_budget: int) -> bool:
    objective, space = BudgetedObjective(evaluator, evaluation_budget), evaluator.space

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=evaluation_budget, database=None, deadline=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    @hypothesis.given(strategies.data())
    def try_example(data: strategies.DataObject) -> None:
        point = Point({}).with_coordinates(
            {name: data.draw(strategies.integers(0, 100)) / 100 for name in space.size_names}
        )
        for name, (_, sizes) in space.create_layout(point).blocks.items():
            entries = strategies.floats(-1.0 if space.domains[name].is_signed else 0.0, 1.0)
            point = point.with_coordinates({name: data.draw(arrays(float, sizes, elements=entries))})
        hypothesis.target(objective.score_point(point))

    with contextlib.suppress(StopSearch):
        try_example()
    return objective.found_violation


METHODS: dict[str, SearchMethod] = {
    "lemmacheck": search_with_lemmacheck,
    "differential evolution": search_with_differential_evolution,
    "Hypothesis": search_with_hypothesis,
}


def load_example_claims(patterns: list[str]) -> list[Claim]:
    with record_claims() as claims:
        for directory in ("published", "hard"):
            for file in sorted((EXAMPLES / directory / "checks").glob("[a-z]*.py")):
                runpy.run_path(str(file))
    return [claim for claim in claims if any(fnmatch.fnmatch(claim.id, pattern) for pattern in patterns)]


def _print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _print_heading(*cells: str) -> None:
    print()
    _print_row(*cells)
    _print_row(*["---"] * len(cells))


def compare_peers(claims: list[Claim], columns: list[tuple[str, int]], seed_count: int) -> None:
    """Print on how many of `seed_count` seeds each method in `columns` refutes each false deterministic claim."""
    _print_heading("false claim", *(f"{method}, {evaluation_budget:,}" for method, evaluation_budget in columns))
    totals = np.zeros(len(columns), int)
    claims = [claim for claim in claims if claim.erratum and not claim.takes_rng]
    for claim in claims:
        with threadpool_limits(1), np.errstate(all="ignore"):
            profile = profile_claim(ClaimEvaluator(claim, ClaimProfile.from_declaration(claim, Settings())))
            assert profile is not None
            refutation_counts = [
                sum(
                    METHODS[method](ClaimEvaluator(claim, profile), seed, evaluation_budget)
                    for seed in range(seed_count)
                )
                for method, evaluation_budget in columns
            ]
        totals += refutation_counts
        _print_row(claim.id, *refutation_counts)
    _print_row(f"**found, of {len(claims) * seed_count}**", *totals)


def tabulate_verdicts(claims: list[Claim], seed_count: int) -> None:
    """Audit `claims` on `seed_count` seeds. A true claim is correct if it passes with its ratio within tolerance."""
    _print_heading(
        "claim", "is", "effort", f"correct, of {seed_count}", "false failures", "ratios", "median evaluations"
    )
    for claim in claims:
        effort = "thorough" if claim.min_effort == "thorough" else "standard"
        results = [check(claim, effort=effort, seed=seed) for seed in range(seed_count)]
        ratios = [result.ratio.estimate for result in results if result.ratio and result.ratio.estimate]
        correct_count = fail_count = sum(result.verdict == Verdict.FAIL for result in results)
        if not claim.erratum:
            tolerance = SAMPLED_TOLERANCE if claim.takes_rng else DETERMINISTIC_TOLERANCE
            passed = [
                result.ratio.estimate or 0.0 for result in results if result.verdict == Verdict.PASS and result.ratio
            ]
            correct_count = sum(abs(ratio / MAX_RATIOS.get(claim.id, 1.0) - 1) <= tolerance for ratio in passed)
        ratio_range = f"{min(ratios):.6g} to {max(ratios):.6g}" if ratios else ""
        median = f"{np.median([result.evaluations for result in results]):,.0f}"
        _print_row(
            claim.id,
            str(not claim.erratum).lower(),
            effort,
            correct_count,
            "" if claim.erratum else fail_count,
            ratio_range,
            median,
        )


def run_benchmark(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verdicts", action="store_true", help="audit every claim on ten seeds instead")
    parser.add_argument("--seeds", type=int, help="default: 1 against the peers, 10 for the verdicts")
    parser.add_argument("--evaluations", type=int, help="one budget for all three methods")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="ID", help="patterns for the claims' ids")
    options = parser.parse_args(arguments or [])
    claims = load_example_claims(options.only)
    if options.verdicts:
        return tabulate_verdicts(claims, options.seeds or 10)
    columns = [(method, options.evaluations or SMALL_BUDGET) for method in METHODS]
    if not options.evaluations:  # Hypothesis takes milliseconds per example, too slow for the large budget
        columns += [(method, LARGE_BUDGET) for method in METHODS if METHODS[method] is not search_with_hypothesis]
    compare_peers(claims, columns, options.seeds or 1)


if __name__ == "__main__":
    run_benchmark(sys.argv[1:])
