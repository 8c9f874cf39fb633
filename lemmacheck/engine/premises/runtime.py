"""The runtime that reads the premises of a claim as constraints, and continues a call that violates them.

`and` and `assume` end a call at the first false test, which hides the other constraints and the sides. So a test that
is seen to decide a premise becomes required: in later calls it returns the required result, and its margins are kept.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.claims import Claim, PremiseRejected, assume
from lemmacheck.evaluation.backends.recording_runtime import RecordingRuntime
from lemmacheck.evaluation.closeness import CLOSENESS_TESTS, states_equality
from lemmacheck.evaluation.recordings import Recording
from lemmacheck.evaluation.rewriting.runtime import Function
from lemmacheck.search.config import PREMISE_CONFIG

type _TestKey = tuple[int, int]  # the number of premises before a test, and of tests since the last premise


class Margins(NamedTuple):
    """A test is true where all `values` are at least 0, or where they are 0 if it `is_equality`."""

    values: np.ndarray
    is_equality: bool = False


class EqualityTest(NamedTuple):
    """The flat result of `==` on floats, or of a closeness test that stands for it."""

    is_true: np.ndarray
    differences: np.ndarray


def _subtract_operands(left: Any, right: Any) -> np.ndarray:
    """Return the flat difference. Integers are subtracted before they are rounded."""
    is_exact = isinstance(left, int) and isinstance(right, int)
    return np.asarray(left - right if is_exact else np.subtract(left, right, dtype=float), float).ravel()


def _is_guard_violated(left: Any, right: Any) -> bool:
    """Return whether the operands of a false test are too far apart to continue: it may guard a huge computation."""
    if isinstance(left, int) and isinstance(right, int):
        return True
    is_sign_test = right == 0 or (isinstance(left, int) and left == 0)
    return not is_sign_test and abs(left - right) > PREMISE_CONFIG.max_guard_violation * max(abs(left), abs(right))


class ConstraintRuntime(RecordingRuntime):
    """A test is a comparison, a closeness test, or an `all` or `any`, whose result is a single boolean."""

    def __init__(self, claim: Claim) -> None:
        super().__init__(claim)
        self.has_closeness_test = False  # in any call so far
        self.reset_requirements(np.random.default_rng(0))
        self.start_call(Recording())

    def reset_requirements(self, rng: np.random.Generator) -> None:
        """Discard the required tests. `rng` will choose among the alternatives of an `or`."""
        self.required_results: dict[_TestKey, bool] = {}
        self._rng = rng

    def start_call(self, recording: Recording) -> None:
        self.margins: list[Margins] = []  # of the required tests
        self.is_violated = False  # whether a required test or a premise failed
        self.operation_count = 0
        self.premise_equalities: list[EqualityTest] = []  # those that precede the latest premise
        self._equalities: list[EqualityTest] = []
        self._call_recording, self._premise_index = recording, 0
        self._results: list[bool] = []  # of the tests since the last premise
        self._last_equality: tuple[Any, np.ndarray] | None = None  # a boolean array, and the differences that it tests

    def _apply_test(self, result: Any, compute_margins: Callable[[], Margins | None], operands: Any = None) -> Any:
        """Return `result`, or the required one. `compute_margins` returns the margins for the result True."""
        required_result = self.required_results.get((self._premise_index, len(self._results)))
        self._results.append(bool(result) if required_result is None else required_result)
        if required_result is None or (margins := compute_margins()) is None:
            self._results[-1] = bool(result)
            return result
        if not required_result:  # one entry must fail
            violations = np.abs(margins.values) if margins.is_equality else -margins.values
            margins = Margins(violations.max(initial=-np.inf, keepdims=True))
        self.margins.append(margins)
        if bool(result) is required_result:
            return result
        self.is_violated = True
        if operands and _is_guard_violated(*operands):
            raise PremiseRejected
        return type(result)(required_result)

    def _count_operation(self) -> None:
        """End a long call: rewritten code is slow, and an iteration outside its premises may not terminate."""
        self.operation_count += 1
        if self.operation_count > PREMISE_CONFIG.max_operation_count:
            raise PremiseRejected

    def apply_binary(self, name: str, left: Any, right: Any, is_in_place: bool = False) -> Any:
        self._count_operation()
        return super().apply_binary(name, left, right, is_in_place)

    def _apply_equality_test(self, result: Any, left: Any, right: Any) -> Any:
        if isinstance(result, np.ndarray):
            self._last_equality = result, _subtract_operands(left, right)
            return result
        is_integral = isinstance(left, int) and isinstance(right, int)
        return self._apply_test(
            result, lambda: Margins(_subtract_operands(left, right), True), (left, right) if is_integral else None
        )

    def apply_comparison(self, name: str, left: Any, right: Any) -> Any:
        self._count_operation()
        result = super().apply_comparison(name, left, right)
        operands = left, right
        if not all(
            isinstance(x, int | float) or (isinstance(x, np.ndarray | np.generic) and x.dtype.kind in "iuf")
            for x in operands
        ):
            return result
        if name == "Eq":
            if any(isinstance(x, float) or getattr(x, "dtype", None) == np.float64 for x in operands):
                self._equalities.append(EqualityTest(np.ravel(result), _subtract_operands(left, right)))
            return self._apply_equality_test(result, left, right)
        if isinstance(result, np.ndarray):
            return result
        if name == "NotEq":
            return self._apply_test(result, lambda: Margins(np.abs(_subtract_operands(left, right))), operands)
        larger, smaller = operands if name[0] == "G" else operands[::-1]
        is_strict_integral = name in ("Gt", "Lt") and isinstance(left, int) and isinstance(right, int)
        return self._apply_test(
            result, lambda: Margins(_subtract_operands(larger, smaller) - is_strict_integral), operands
        )

    def _compute_reduction_margins(self, event: Any, is_conjunction: bool) -> Margins | None:
        if is_conjunction and self._last_equality and self._last_equality[0] is event:
            return Margins(self._last_equality[1], True)
        margin = self._call_recording.compute_margin(event) if isinstance(event, np.ndarray) else None
        if margin is None or not margin.size:
            return None
        return Margins(margin.ravel() if is_conjunction else margin.ravel().max(keepdims=True))

    def check_premise(self, condition: Any) -> None:
        results, premise_index = self._results, self._premise_index
        self._results, self._premise_index = [], premise_index + 1
        self.premise_equalities = list(self._equalities)
        # A true premise was decided by its last test, and a false one by a last test that is false, or else negated.
        indices = list(range(len(results)))[-PREMISE_CONFIG.max_alternative_count :]
        indices = [index for index in indices if (premise_index, index) not in self.required_results]
        try:
            assume(condition)
        except PremiseRejected:
            self.is_violated = True
            if indices:
                false_indices = [index for index in indices if not results[index]]
                index = int(self._rng.choice(false_indices)) if false_indices else indices[-1]
                self.required_results[premise_index, index] = not results[index]
            raise
        if results:
            self.required_results.setdefault((premise_index, len(results) - 1), results[-1])

    def wrap_library_function(self, function: Function) -> Function:
        wrapped, name = super().wrap_library_function(function), getattr(function, "__name__", None)

        def call_closeness_test(*args: Any, **kwargs: Any) -> Any:
            result, self.has_closeness_test = wrapped(*args, **kwargs), True
            if states_equality(args, kwargs):
                self._equalities.append(EqualityTest(np.ravel(result), _subtract_operands(*args[:2])))
            return self._apply_equality_test(result, *args[:2]) if len(args) >= 2 else result

        def call_reduction(*args: Any, **kwargs: Any) -> Any:
            result = wrapped(*args, **kwargs)
            if not args or not isinstance(result, bool | np.bool_) or not isinstance(args[0], np.ndarray):
                return result
            return self._apply_test(result, lambda: self._compute_reduction_margins(args[0], name == "all"))

        if any(function is test for test in CLOSENESS_TESTS):
            return call_closeness_test
        return call_reduction if name in ("all", "any") else wrapped
