"""The entry point of a worker process: load the claims once, then run tasks until the parent exits."""

import ctypes
import faulthandler
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import ExitStack
from typing import BinaryIO

from lemmacheck.workers.executor import WorkerConfig
from lemmacheck.workers.messages import TaskFailure, TaskReply, TaskRequest, TaskSuccess, WorkerReady

# Lazy, so that the process is tied to its parent and stdout is redirected before any library is imported.
lazy from lemmacheck.claims import Claim
lazy from lemmacheck.engine.audit import audit_claim
lazy from lemmacheck.loading.catalogue import Catalogue
lazy from lemmacheck.loading.imports import AuditImporter
lazy from lemmacheck.loading.selection import pin_claim

PR_SET_PDEATHSIG = 1  # from <linux/prctl.h>
PARENT_POLL_INTERVAL = 1  # seconds


def run_worker() -> None:
    """Read a `WorkerConfig`, and then reply to each `TaskRequest`. `sys.argv[1]` is the parent's process id."""
    _exit_with_parent(int(sys.argv[1]))
    faulthandler.enable()
    requests, replies = _detach_standard_streams()
    try:
        handler = _TaskHandler(pickle.load(requests))
        reply: WorkerReady | TaskReply = WorkerReady()
        while True:
            pickle.dump(reply, replies)
            replies.flush()
            reply = handler.handle_request(pickle.load(requests))
    except EOFError, BrokenPipeError:
        os._exit(0)


class _TaskHandler:
    """Loads the claims of `config`, and runs tasks on them."""

    def __init__(self, config: WorkerConfig) -> None:
        self._catalogue = Catalogue(config.files)
        _ = audit_claim  # imports the engine while the parent does too, and not within the first task's timeout
        self._pins = config.pins
        self._pinned_claims: dict[str, Claim] = {}
        self._active_importer: AuditImporter | None = None
        self._importer_context = ExitStack()

    def handle_request(self, request: TaskRequest) -> TaskReply:
        claim_id = request.claim_id
        entry = self._catalogue.entries.get(claim_id)
        if entry is None:
            causes = " ".join(result.reason for result in self._catalogue.import_failures.values())
            detail = causes or "Its file must declare the same claims on every import."
            return TaskFailure(f"A worker did not find the claim. {detail}")
        if entry.importer is not self._active_importer:
            self._importer_context.close()
            self._importer_context.enter_context(entry.importer.activate())
            self._active_importer = entry.importer
        try:
            if claim_id not in self._pinned_claims:
                self._pinned_claims[claim_id] = pin_claim(entry.claim, self._pins)
            result = pickle.loads(request.pickled_task)(self._pinned_claims[claim_id])
            return TaskSuccess(pickle.dumps(result, pickle.HIGHEST_PROTOCOL))
        except BaseException as error:
            return TaskFailure(f"{type(error).__name__}: {error}")


def _detach_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Return the pipes from and to the parent. Claims then get an empty stdin, and their stdout goes to stderr."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def _exit_with_parent(parent_pid: int) -> None:
    """Make this process exit when the process `parent_pid` does."""
    if sys.platform == "linux":
        # The kernel's signal also stops a compiled loop that holds the GIL and blocks the thread below.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)

    def poll_parent() -> None:
        while os.getppid() == parent_pid:
            time.sleep(PARENT_POLL_INTERVAL)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=poll_parent, daemon=True).start()
