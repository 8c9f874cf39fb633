"""The parent's handle on one worker process.

The process runs one task at a time, so a crash or a hang is attributable to that task. A shared pool cannot identify
the task that killed it, and Dask's workers may not start `multiprocessing` children; hence a plain subprocess.
"""

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

from lemmacheck.workers.executor import SINGLE_THREAD_ENVIRONMENT, TaskFailedError, WorkerConfig
from lemmacheck.workers.messages import TaskFailure, TaskReply, TaskRequest, TaskSuccess, WorkerReady

BOOTSTRAP_CODE = (
    "import sys; sys.path[:] = sys.argv[2:]; from lemmacheck.workers.worker_main import run_worker; run_worker()"
)
TICK_SECONDS = 0.1  # the resolution of timeouts
MIN_LOAD_TIMEOUT = 600.0  # seconds for importing the claims, which a short --timeout must not limit
EXIT_TIMEOUT = 1.0  # seconds to wait for the exit status, which is set just after the pipe closes


class WorkerCrashedError(Exception):
    """The process exited unexpectedly. The message gives its exit status or signal."""


class WorkerProcess:
    """Starts a process that loads `config`. Raises OSError if it cannot be started."""

    def __init__(self, config: WorkerConfig) -> None:
        self._config = config
        self._is_ready = False
        self._tick_count = 0
        self._deadline_tick = math.inf
        self._has_timed_out = False
        self._started = threading.Event()
        self._start_error: OSError | None = None
        threading.Thread(target=self._supervise_process, daemon=True).start()
        self._started.wait()
        if self._start_error:
            raise self._start_error

    @property
    def is_alive(self) -> bool:
        return not self._has_timed_out and self._process.poll() is None

    def run_task(self, claim_id: str, task: bytes) -> bytes:
        """Run the pickled `task` on the claim `claim_id`, and return its pickled result."""
        if not self._is_ready:
            self._await_reply(max(MIN_LOAD_TIMEOUT, self._config.task_timeout))
            self._is_ready = True
        reply = self._await_reply(self._config.task_timeout, TaskRequest(claim_id, task))
        if isinstance(reply, TaskFailure):
            raise TaskFailedError(reply.message)
        assert isinstance(reply, TaskSuccess)
        return reply.pickled_result

    def kill(self) -> None:
        """Kill the process, and any subprocess that a claim started."""
        with suppress(ProcessLookupError, PermissionError):
            if os.name == "posix":
                os.killpg(self._process.pid, signal.SIGKILL)
            else:
                self._process.kill()
        self._process.wait()

    def _supervise_process(self) -> None:
        """Start the process and enforce its deadline, in one thread: Linux kills it when its starting thread exits."""
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-c", BOOTSTRAP_CODE, str(os.getpid()), *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | SINGLE_THREAD_ENVIRONMENT | {"PYTHONHASHSEED": "0"},
                start_new_session=True,  # only the parent handles Ctrl-C
            )
            self._send_message(self._config)
        except OSError as error:
            self._start_error = error
            return
        finally:
            self._started.set()
        # Time is counted in ticks, so that system suspend and Ctrl-Z do not count toward the timeout.
        while self.is_alive:
            time.sleep(TICK_SECONDS)
            self._tick_count += 1
            self._has_timed_out = self._tick_count > self._deadline_tick
        self.kill()

    def _send_message(self, message: WorkerConfig | TaskRequest) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # the next read detects the exit
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _await_reply(self, timeout: float, request: TaskRequest | None = None) -> WorkerReady | TaskReply:
        """Send `request`, if any, and read one message. Kill the process after `timeout` seconds."""
        assert self._process.stdout
        self._deadline_tick = self._tick_count + timeout / TICK_SECONDS + 1
        try:
            if request is not None:
                self._send_message(request)
            return pickle.load(self._process.stdout)
        except EOFError, pickle.UnpicklingError:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(EXIT_TIMEOUT)
            self.kill()
            if self._has_timed_out:
                raise TaskFailedError(
                    f"One task of the claim ran for more than {timeout:g} s and was stopped. If the claim does "
                    "terminate, declare its cost= or increase --timeout."
                ) from None
            raise WorkerCrashedError(_describe_exit(self._process.returncode)) from None
        finally:
            self._deadline_tick = math.inf


def _describe_exit(return_code: int) -> str:
    if return_code >= 0:
        return f"exit status {return_code}"
    hint = ", which may indicate insufficient memory" if -return_code == signal.SIGKILL else ""
    return f"signal {-return_code} ({signal.strsignal(-return_code)}){hint}"
