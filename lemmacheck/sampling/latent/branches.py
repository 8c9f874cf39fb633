"""The comparisons inside the samples of a mean. One that never changes its result may select an unseen value."""

import numpy as np

from lemmacheck.evaluation.backends.base import Arguments, Outcome
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.backends.recording import RecordingBackend
from lemmacheck.evaluation.recordings import Condition, Recording
from lemmacheck.sampling.config import LATENT_CONFIG


class BranchRecording(Recording):
    """Also keeps the result and the margin of the first conditions that have one entry for each of `size` rows."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self._size = size
        self.branches: list[tuple[np.ndarray, np.ndarray]] = []

    def set_condition(self, event: np.ndarray, condition: Condition | None) -> None:
        super().set_condition(event, condition)
        if condition and event.shape == (self._size,) and len(self.branches) < LATENT_CONFIG.max_branch_count:
            self.branches.append((event.copy(), np.broadcast_to(condition.compute_margin(), event.shape)))


class BranchBackend(RecordingBackend):
    """Gives each outcome a `BranchRecording`."""

    def _record_call(self, arguments: Arguments, inverts_nan_comparisons: bool = False) -> Outcome:
        recording = BranchRecording(arguments.size)
        with self._runtime.record_into(recording, inverts_nan_comparisons):
            (outcome,) = PlainBackend.evaluate_batch(self, [arguments])
        return outcome._replace(recording=recording)
