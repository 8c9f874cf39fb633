import pickle
from contextlib import closing
from operator import call

import pytest

from lemmacheck.workers.executor import TaskFailedError, WorkerConfig
from lemmacheck.workers.local import LocalWorkerPool

CALL_TASK = pickle.dumps(call)


@pytest.fixture
def worker_pool(write_file):
    file = write_file(
        "a.py",
        """
        import subprocess, threadpoolctl
        with open("loads", "a") as log:
            log.write("x")

        claim("pid")(os.getpid)
        claim("threads")(lambda: {pool["num_threads"] for pool in threadpoolctl.threadpool_info()})
        claim("uses-stdio")(lambda: (os.write(1, b"noise"), print("more"), sys.stdin.read())[2])
        claim("child")(lambda: subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid)

        @claim("crashes-once")
        def crashes_once():
            if not Path("crashed").exists():
                Path("crashed").touch()
                os._exit(9)
            return "second try"
        """,
    )
    with closing(LocalWorkerPool(WorkerConfig((file,), {}, 120), 1)) as worker_pool:
        yield worker_pool


def call_claim(worker_pool, claim_id):
    return pickle.loads(worker_pool.run_task(claim_id, CALL_TASK))


def test_a_worker_loads_once_uses_one_thread_and_keeps_its_pipe_clean(worker_pool, tmp_path):
    assert call_claim(worker_pool, "threads") <= {1}
    assert call_claim(worker_pool, "uses-stdio") == ""
    with pytest.raises(TaskFailedError, match="did not find"):
        call_claim(worker_pool, "absent")
    assert call_claim(worker_pool, "pid") == call_claim(worker_pool, "pid")
    assert (tmp_path / "loads").read_text() == "x"


def test_the_task_of_a_crashed_worker_is_retried(worker_pool):
    assert call_claim(worker_pool, "crashes-once") == "second try"


def test_close_kills_workers_and_their_subprocesses(worker_pool, wait_until, has_exited):
    pids = call_claim(worker_pool, "pid"), call_claim(worker_pool, "child")
    assert not any(map(has_exited, pids))
    worker_pool.close()
    wait_until(lambda: all(map(has_exited, pids)))
