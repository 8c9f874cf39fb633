"""Read and write `report.json`, and write its JSON Schema."""

from pathlib import Path

import msgspec

from lemmacheck.errors import UsageError
from lemmacheck.result import Report

REPORT_FORMAT = 1


class _FormatHeader(msgspec.Struct):
    """The one field that every format has."""

    format: int


def load(path: str | Path) -> Report:
    """Read the `report.json` at `path`, which may also be its directory."""
    file = Path(path, "report.json") if Path(path).is_dir() else Path(path)
    try:
        text = file.read_text(encoding="utf-8-sig")
        version = msgspec.json.decode(text, type=_FormatHeader).format
        if version > REPORT_FORMAT:
            raise UsageError(
                f"{file} has format {version}, and this lemmacheck reads format {REPORT_FORMAT}: upgrade lemmacheck"
            )
        return msgspec.json.decode(text, type=Report)
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UsageError(f"{file} is not the report.json of a lemmacheck run: {error}") from error


def render_json(report: Report) -> str:
    return _encode_json(report)


def render_schema(report: Report) -> str:
    schema = msgspec.json.schema(type(report))
    return _encode_json({"$schema": "https://json-schema.org/draft/2020-12/schema", **schema})


def _encode_json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=1).decode() + "\n"
