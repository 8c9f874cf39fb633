"""Compilation and its cache, each in a fresh copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import nlds

CACHE_SCRIPT = """
import sys, numpy, nlds
assert "numba" not in sys.modules
system = nlds.System(numpy.eye({d}) / 2, nlds.relu(), nlds.rademacher())
print(system.simulate(numpy.random.default_rng(0), 5, 9).sum())
variants = nlds.kernels.compiler.DISPATCHERS
hits = sum(len(variants[key].stats.cache_hits) for key in variants if key[0].__name__ == "simulate_lanes")
print(hits, nlds.__file__)
"""

ALL_LOOP_SHAPES_SCRIPT = """
import numpy, nlds
rng, link, results = numpy.random.default_rng(0), nlds.smooth(0.5), []
for d in (3, 35):
    X = nlds.System(numpy.tri(d) / d, link, nlds.gaussian()).simulate(rng, 5, 301)
    results += [X, nlds.quasi_newton(X, link, 0.2, 3), nlds.sgd_rer(X, link, step_size=0.01, buffer=9, gap=1)]
results = numpy.concatenate(results, axis=None)
"""


@pytest.fixture
def package_copy(tmp_path):
    shutil.copytree(Path(nlds.__file__).parent, tmp_path / "nlds", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def start_script(directory, d=2, script=CACHE_SCRIPT, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA")} | variables
    command = [sys.executable, "-c", script.format(d=d)]
    return subprocess.Popen(command, cwd=directory, env=environment, stdout=subprocess.PIPE, text=True)


def was_loaded_from_cache(process, directory, d=2):
    """Return whether `process` had a cache hit. Its result is compared exactly: all values are dyadic rationals."""
    total, hits, file = process.communicate(timeout=300)[0].split(maxsplit=2)
    system = nlds.System(np.eye(d) / 2, nlds.relu(), nlds.rademacher())
    assert float(total) == system.simulate(np.random.default_rng(0), 5, 9).sum()
    assert Path(file.strip()).is_relative_to(directory)
    return hits == "1"


def test_four_processes_fill_a_cold_cache_and_an_edit_invalidates_it(package_copy):
    for process, d in [(start_script(package_copy, d), d) for d in (2, 2, 3, 3)]:
        was_loaded_from_cache(process, package_copy, d)
    assert all(was_loaded_from_cache(start_script(package_copy, d), package_copy, d) for d in (2, 3))
    with open(package_copy / "nlds" / "kernels" / "functions.py", "a") as source:
        source.write("# edited\n")
    assert not was_loaded_from_cache(start_script(package_copy), package_copy)


def test_runs_without_a_writable_cache_directory(package_copy):
    # A file at the directory's path blocks the superuser too, which permissions would not.
    blocked = package_copy / "nlds" / "kernels" / "__pycache__"
    blocked.touch()
    assert not was_loaded_from_cache(
        start_script(package_copy, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)), package_copy
    )
    assert not list(package_copy.rglob("*.nbi"))


@pytest.mark.parametrize(("width", "variables"), [(2, {"NUMBA_CPU_NAME": "generic"}), (8, {})])
def test_other_processors_give_the_same_results(width, variables, package_copy):
    """A generic processor has the narrowest registers. Loops shaped for the widest run anywhere, split by LLVM."""
    if not variables:
        with open(package_copy / "nlds" / "kernels" / "registers.py", "a") as source:
            source.write(f"get_register_width = lambda: {width}\n")
    script = ALL_LOOP_SHAPES_SCRIPT + "results.tofile('results'); print(nlds.kernels.registers.get_register_width())"
    assert int(start_script(package_copy, script=script, **variables).communicate(timeout=300)[0]) == width
    namespace = {}
    exec(ALL_LOOP_SHAPES_SCRIPT, namespace)
    np.testing.assert_allclose(np.fromfile(package_copy / "results"), namespace["results"], rtol=0, atol=1e-12)
