"""Load the same claims in this process and in the workers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from lemmacheck.loading.config import Config
from lemmacheck.loading.fingerprints import collect_audit_files
from lemmacheck.loading.targets import Targets
from lemmacheck.workers.executor import Executor, WorkerConfig
from lemmacheck.workers.local import LocalWorkerPool, count_usable_cores
lazy from lemmacheck.loading.catalogue import Catalogue
lazy from lemmacheck.workers.cluster import ClusterExecutor


@contextmanager
def open_session(
    targets: Targets, pins: dict[str, Any], config: Config, scheduler_address: str | None = None
) -> Iterator[tuple[Catalogue, Executor]]:
    """Yield the claims of `targets`, and an executor that applies `pins` and the limits in `config`.

    The executor uses the Dask cluster at `scheduler_address`, or else local processes.
    """
    worker_config = WorkerConfig(targets.files, pins, config.task_timeout)
    with ExitStack() as stack:
        executor: Executor
        if scheduler_address is None:
            executor = LocalWorkerPool(worker_config, config.workers or count_usable_cores())
            stack.callback(executor.close)
        # This first use imports NumPy, in parallel with the workers that have just started.
        catalogue = Catalogue(targets.files)
        if scheduler_address is not None:
            executor = ClusterExecutor(scheduler_address, worker_config, collect_audit_files(catalogue, targets.files))
            stack.callback(executor.close)
        yield catalogue, executor
