"""The package as users get it: installed outside the checkout, read-only, with no writable home directory."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from lemmacheck.report import load

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def run_command(*arguments, **options):
    completed = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, **options)
    assert completed.returncode == 0, completed.stdout + completed.stderr
    return completed


@pytest.fixture
def source_copy(tmp_path):
    """A copy of the work tree, so that uncommitted changes are tested too."""
    copy = tmp_path / "source"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "reports"))
    return copy


def install_package(requirement, site_directory):
    """Install `requirement` in `site_directory`, and return a function that runs its command.

    With -S, Python finds the libraries but not this checkout.
    """
    run_command(*PIP, "install", *OFFLINE, "--no-compile", "--target", site_directory, requirement)
    paths = os.pathsep.join([str(site_directory), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    unwritable_home = str(
        site_directory / "bin" / "lemmacheck" / "home"
    )  # under a file, so that not even root can create it
    environment = os.environ | {"PYTHONPATH": paths, "HOME": unwritable_home, "XDG_CACHE_HOME": unwritable_home}
    environment.pop("NUMBA_CACHE_DIR", None)
    return lambda *arguments: run_command(
        sys.executable, "-S", site_directory / "bin" / "lemmacheck", *arguments, env=environment
    )


def test_a_read_only_wheel_audits_the_bundled_paper(source_copy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_command(*PIP, "wheel", *OFFLINE, "--wheel-dir", "dist", source_copy)
    site_directory = tmp_path / "site"
    run_lemmacheck = install_package(next(Path("dist").glob("*.whl")), site_directory)
    packages = {path.name for path in site_directory.iterdir() if path.suffix != ".dist-info"}
    assert packages == {"bin", "lemmacheck", "nlds", "nlds_audit"}
    # Root ignores permissions, but cannot create a cache directory where a file has its name.
    for directory in {file.parent for file in site_directory.rglob("*.py")}:
        (directory / "__pycache__").touch()

    completed = run_lemmacheck("run", "-k", "lemma-17/radius and not repaired", "--effort", "quick", "--workers", 4)
    assert "bundled audit" in completed.stderr
    report = load("reports/latest")
    result = {claim.id: claim for claim in report.claims}["lemma-17/radius"]
    assert (report.targets, result.verdict, Path(result.source.file).parts[0]) == ((), "fail", "checks")
    assert str(tmp_path) not in Path("reports/latest/report.json").read_text()

    with (site_directory / "nlds" / "__init__.py").open("a") as stream:
        stream.write("# edited\n")
    with pytest.raises(AssertionError, match="cannot resume: the code of nlds was"):
        run_lemmacheck("run", "-k", "lemma-17/radius and not repaired", "--effort", "quick", "--workers", 1, "--resume")


@pytest.mark.skipif(shutil.which("git") is None, reason="git is not installed")
def test_a_git_url_installs_the_audit_and_the_template(source_copy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    git = [
        "git",
        "-C",
        source_copy,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=0",
    ]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        run_command(*git, *arguments)
    run_lemmacheck = install_package(f"git+{source_copy.as_uri()}", tmp_path / "site")
    assert "lemma-17/radius\t" in run_lemmacheck("list").stdout
    run_lemmacheck("init", "my paper")
    assert Path("my paper/.gitignore").is_file()
    assert "hoeffding\t" in run_lemmacheck("list", "my paper").stdout
