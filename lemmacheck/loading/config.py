"""Defaults from `[tool.lemmacheck]` in pyproject.toml."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from lemmacheck.errors import UsageError
from lemmacheck.loading.selection import format_suggestion
from lemmacheck.loading.targets import display_path
from lemmacheck.settings import Settings

MAX_WORKERS = 256  # rejects a mistyped count before it exhausts the machine's processes
# Seconds per task for each effort, far above the time that its work budget takes.
DEFAULT_TIMEOUTS = {"quick": 300.0, "standard": 900.0, "thorough": 3600.0}
_TABLE_KEYS = ("effort", "seed", "alpha", "workers", "timeout", "out")


@dataclass(frozen=True)
class Config:
    """The options of a run that have a default."""

    effort: str = Settings.effort
    seed: int = Settings.seed
    alpha: float = Settings.alpha
    workers: int | None = None
    timeout: float | None = None
    output_directory: Path = Path("reports/latest")  # `out` in the table and on the command line

    def __post_init__(self) -> None:
        if not isinstance(self.effort, str):
            raise UsageError(f"effort must be a string, not {self.effort!r}")
        for name in ("seed", "alpha", "workers", "timeout"):
            if isinstance(value := getattr(self, name), str):
                raise UsageError(f"{name} must be a number without quotes, not {value!r}")
        _ = self.settings  # validates effort, seed and alpha
        if self.workers is not None and not (type(self.workers) is int and 1 <= self.workers <= MAX_WORKERS):
            raise UsageError(f"workers must be an integer from 1 to {MAX_WORKERS}, not {self.workers!r}")
        if self.timeout is not None and not (type(self.timeout) in (int, float) and self.timeout > 0):
            raise UsageError(f"timeout must be a positive number of seconds, not {self.timeout!r}")
        if not isinstance(self.output_directory, Path):
            raise UsageError(f"out must be the path of a directory, not {self.output_directory!r}")

    @property
    def settings(self) -> Settings:
        return Settings(self.effort.strip().lower(), self.seed, self.alpha)

    @property
    def task_timeout(self) -> float:
        """The time limit for one task, in seconds."""
        return self.timeout or DEFAULT_TIMEOUTS[self.settings.effort]

    def apply_overrides(self, **overrides: Any) -> Self:
        """Return a copy with each of `overrides` that is not None."""
        return replace(self, **{name: value for name, value in overrides.items() if value is not None})


def read_config(directory: Path) -> Config:
    """Return the defaults from the nearest pyproject.toml in or above `directory`."""
    candidates = (parent / "pyproject.toml" for parent in (directory, *directory.parents))
    file = next(filter(Path.is_file, candidates), None)
    if file is None:
        return Config()
    try:
        tools = tomllib.loads(file.read_text(encoding="utf-8-sig")).get("tool", {})
        return _parse_table(tools.get("lemmacheck", {}) if isinstance(tools, dict) else {}, file.parent)
    except UnicodeDecodeError:
        raise UsageError(f"{display_path(file)} is not UTF-8, which TOML requires. Save it as UTF-8") from None
    except (OSError, tomllib.TOMLDecodeError, UsageError) as error:
        raise UsageError(f"{display_path(file)}: {error}") from None


def _parse_table(table: Any, base_directory: Path) -> Config:
    """Validate the TOML `table`, and resolve its `out` against `base_directory`."""
    if not isinstance(table, dict):
        raise UsageError(f"[tool.lemmacheck] must be a table, not {table!r}")
    for key in table:
        if key not in _TABLE_KEYS:
            raise UsageError(f"[tool.lemmacheck] has no setting {key!r}.{format_suggestion(key, _TABLE_KEYS)}")
    if "out" in table:
        path = table.pop("out")
        table["output_directory"] = base_directory / Path(path).expanduser() if isinstance(path, str) else path
    return Config(**table)
