import json
from pathlib import Path

import pytest


@pytest.fixture
def gated_audit(write_file):
    """An audit whose claim `gated` blocks while the file `gate` exists, and records its process id in `blocked-*`."""
    write_file("bounds/tails.py", "def hoeffding(n, t):\n    return np.exp(-2 * n * t**2)")
    write_file("checks/__init__.py", '"""Coins."""', imports=False)
    write_file("pyproject.toml", '[tool.lemmacheck]\neffort = "quick"\nseed = 3')
    write_file(
        "checks/coins.py",
        f"""
        from bounds.tails import hoeffding

        GATE = Path({str(Path("gate").resolve())!r})

        @claim("hoeffding", n=integers(1, 100), t=reals(0, 0.5))
        def true(rng, size, n, t):
            return P(rng.binomial(n, 0.5, size) / n - 0.5 >= t) <= hoeffding(n, t)

        @claim("too-strong", n=integers(1, 100), t=reals(0, 0.5), erratum="The exponent is too large.")
        def false(rng, size, n, t):
            return P(rng.binomial(n, 0.5, size) / n - 0.5 >= t) <= hoeffding(4 * n, t)

        @claim("raises", x=reals(0, 1))
        def raises(x):
            return 1 // 0

        @claim("gated", p=reals(0.1, 0.9))
        def gated(rng, size, p):
            while size > 200 and GATE.exists():  # after the small profiling calls, which are a single task
                GATE.with_name(f"blocked-{{os.getpid()}}").touch()
                time.sleep(0.05)
            return E(rng.random(size) < p, within=(0, 1)) <= 2 * p
        """,
    )


@pytest.fixture
def read_report():
    return lambda directory="reports/latest": json.loads(Path(directory, "report.json").read_bytes())


@pytest.fixture
def list_blocked_pids():
    return lambda: [int(file.name.partition("-")[2]) for file in Path().glob("blocked-*")]
