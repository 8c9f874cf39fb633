import contextlib

import numpy as np
from scipy.optimize import rosen

from lemmacheck import always, claim
from lemmacheck.domains import choice, integers, matrices, psd, reals, simplex, vectors
from lemmacheck.domains.point import Point
from lemmacheck.engine.objective_factory import create_objective
from lemmacheck.search.array_generators import generate_starts
from lemmacheck.search.mutations import mutate_rows, resample_singular_values
from lemmacheck.search.optimizer_run import BudgetExhaustedError, OptimizerRun
from lemmacheck.search.optimizers.bfgs import maximize_with_bfgs
from lemmacheck.search.optimizers.bisection import bisect_discontinuities
from lemmacheck.search.optimizers.gradient import maximize_ratio
from lemmacheck.search.shapes import draw_layout


def never_stop(values, previous_values):
    return np.zeros(len(values), bool)


def run_optimizer(optimizer, evaluator, rows):
    run = OptimizerRun(create_objective(evaluator), evaluator.space.create_layout(Point({})), 3000, is_polishing=True)
    with contextlib.suppress(BudgetExhaustedError):
        optimizer(run, np.array(rows), np.random.default_rng(0))
    return run


def test_bfgs_finds_the_minimum_of_rosenbrock_from_each_start():
    with np.errstate(all="ignore"):
        positions, has_improved = maximize_with_bfgs(
            lambda rows: -rosen(rows.T), np.array([[-1.2, 1], [2, -1]]), np.arange(2), 0.1, 200, never_stop
        )
    assert has_improved
    np.testing.assert_allclose(positions, 1, atol=1e-4)


def test_bfgs_resolves_curvatures_ten_orders_of_magnitude_apart():
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(6, 6)))[0] * np.logspace(0, -5, 6)
    with np.errstate(all="ignore"):
        positions, _ = maximize_with_bfgs(
            lambda rows: -((rows @ rotation) ** 2).sum(axis=1), np.ones((1, 6)), np.arange(6), 1, 200, never_stop
        )
    assert np.abs(positions).max() < 0.01


def test_bfgs_stays_at_its_starts_on_a_constant_function():
    with np.errstate(all="ignore"):
        positions, has_improved = maximize_with_bfgs(
            lambda rows: np.zeros(len(rows)), np.ones((2, 3)), np.arange(3), 0.1, 50, never_stop
        )
    assert not has_improved and (positions == 1).all()


def test_gradient_ascent_stops_exactly_on_the_boundary(make_evaluator):
    @claim("corner", x=reals(0, 1), y=reals(0, 1))
    def check_corner(x, y):
        return always(2 + x - y) <= 4

    assert run_optimizer(maximize_ratio, make_evaluator(check_corner), [[0.4, 0.6]]).best_satisfied.vector.tolist() == [
        1,
        0,
    ]


def test_bisection_finds_the_narrow_interval_between_two_discontinuities(make_evaluator):
    @claim("sliver", x=reals(0, 1))
    def check_narrow_interval(x):
        return always(1.0 + (x > 0.371)) <= 1.0 + (x > 0.371001)

    violations = run_optimizer(bisect_discontinuities, make_evaluator(check_narrow_interval), [[0.1], [0.9]]).violations
    assert violations and all(0.371 < row[0] <= 0.371001 for _, row in violations)


def test_starts_and_mutations_stay_in_the_domains(make_evaluator):
    @claim(
        "mixed",
        n=integers(1, 6),
        kind=choice("a", "b"),
        top=reals(0, None, exclude_min=True),
        x=vectors("n", -1, lambda top: top),
        M=matrices("n", 3, 0, 1),
        A=psd("n"),
        p=simplex("n"),
    )
    def check_mixed():
        return always(0) <= 1

    evaluator, rng = make_evaluator(check_mixed), np.random.default_rng(0)
    for attempt in range(60):
        layout = draw_layout(create_objective(evaluator), {}, rng)
        starts = generate_starts(layout, rng, 5, is_generic=attempt % 3 == 0)
        rows = np.vstack(
            [starts, mutate_rows(layout, starts, 10, rng), resample_singular_values(layout, starts, 3, rng)]
        )
        assert ((layout.lower_bounds <= rows) & (rows <= 1)).all()
        assert all(map(evaluator.space.contains, layout.decode(rows)))
