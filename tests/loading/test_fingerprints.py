import tomllib
from pathlib import Path

import pytest

from lemmacheck.loading import fingerprints
from lemmacheck.loading.distribution import list_bundled_audits, list_bundled_packages
from lemmacheck.workers.executor import WorkerConfig, WorkersLostError
from lemmacheck.workers.remote_pool import RemoteWorkerPool, build_bundle

ROOT = Path(__file__).parents[2]


@pytest.fixture
def edit_bundled_package(write_file, tmp_path, monkeypatch):
    """Replaces the installation with one in `tmp_path`, and returns a function that edits its `nlds`."""
    monkeypatch.setattr(fingerprints, "INSTALLATION_ROOT", tmp_path / "site")
    write_file("site/nlds/links.py", "VALUE = 1")
    return lambda: write_file("site/nlds/links.py", "VALUE = 2")


def test_the_entry_points_name_everything_in_the_wheel():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert {"lemmacheck", *list_bundled_packages()} == set(wheel["packages"])
    assert set(list_bundled_audits()) == {Path(path).parts[0] for path in wheel["force-include"].values()}


def test_an_edit_to_a_bundled_package_invalidates_resume(edit_bundled_package, write_claims, run_cli):
    command = ["run", write_claims("a.py", "a"), "--effort", "quick", "--workers", 1, "--resume"]
    assert run_cli(*command).status == 0
    edit_bundled_package()
    completed = run_cli(*command)
    assert (completed.status, "the code of nlds was" in completed.stderr) == (2, True)


def test_a_cluster_worker_detects_an_edit_to_a_bundled_package(edit_bundled_package):
    bundle = build_bundle(WorkerConfig((), {}, 1), {})
    RemoteWorkerPool(bundle).close()
    edit_bundled_package()
    with pytest.raises(WorkersLostError, match=r"the code of nlds is \w+ there and \w+ here"):
        RemoteWorkerPool(bundle)
