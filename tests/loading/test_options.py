import pytest
from hypothesis import given
from hypothesis import strategies as st

from lemmacheck.errors import UsageError
from lemmacheck.loading.config import Config, read_config
from lemmacheck.loading.keyword_expression import compile_matcher
from lemmacheck.loading.selection import format_suggestion
from lemmacheck.loading.values import parse_assignments
from lemmacheck.settings import Settings

IDS = ["lemma-17/radius", "lemma-17/radius-repaired", "lemma-3", "theorem-8/tail", "Hölder"]


@pytest.mark.parametrize(
    ("expression", "expected_indices"),
    [
        ("", [0, 1, 2, 3, 4]),
        ("LEMMA-17/rad", [0, 1]),
        ("lemma and not repaired", [0, 2]),
        (" (tail or 3) and not lemma", [3]),
        ("hölder", [4]),
    ],
)
def test_expressions_select_as_in_pytest(expression, expected_indices):
    assert list(filter(compile_matcher(expression), IDS)) == [IDS[index] for index in expected_indices]


@pytest.mark.parametrize("expression", ["lemma 17", "a and", "a,b"])
def test_an_invalid_expression_is_rejected(expression):
    with pytest.raises(UsageError, match="and, or, not"):
        compile_matcher(expression)


@pytest.mark.parametrize(("requested", "expected"), [("Lemma 3", "lemma-3"), ("theorm-8/tail", "theorem-8/tail")])
def test_a_mistyped_id_gets_a_suggestion(requested, expected):
    assert format_suggestion(requested, IDS).startswith(f" Did you mean {expected}")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("T=1e5", 100000),
        ("T=100_000", 100000),
        (" T = 007 ", 7),
        ("T=.5", 0.5),
        ("T=2.0", 2.0),
        ("T=−1E-3", -0.001),
        ("T=1/4", 0.25),
        ("T=[1, -2.5]", [1, -2.5]),
        ("T=true", True),
        ("T=leaky_relu(0.5)", "leaky_relu(0.5)"),
    ],
)
def test_common_notations_are_parsed(text, value):
    assert repr(parse_assignments([text])) == repr({"T": value})


@given(st.floats(allow_nan=False, allow_infinity=False) | st.integers())
def test_a_printed_number_round_trips(number):
    assert parse_assignments([f"x={number!r}"])["x"] == number


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["rho=0,5"], "comma"),
        (["T=100,000"], "comma"),
        (["T"], "NAME=VALUE"),
        (["T="], "NAME=VALUE"),
        (["T=nan"], "finite"),
        (["x=[1 2]"], "vector"),
        (["T=1", "T=2"], "twice"),
    ],
)
def test_invalid_values_name_the_cause(texts, cause):
    with pytest.raises(UsageError, match=cause):
        parse_assignments(texts)


def test_defaults_come_from_the_nearest_pyproject(write_file, tmp_path):
    file = write_file("pyproject.toml")
    file.write_bytes(b'\xef\xbb\xbf[tool.lemmacheck]\r\neffort = "quick"\r\nseed = 7\r\nout = "mine"\r\n')
    config = read_config(tmp_path / "deep" / "inside").apply_overrides(seed=0, alpha=None)
    assert (config.settings, config.output_directory) == (Settings("quick", 0), tmp_path / "mine")
    write_file("deep/pyproject.toml", "[project]")
    assert read_config(tmp_path / "deep") == Config()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('efort = "quick"', "Did you mean effort"),
        ('effort = "fast"', "quick, standard, thorough"),
        ("effort = quick", "line 2"),
        ('alpha = "1e-6"', "without quotes"),
        ("seed = -1", "seed"),
        ("workers = 100000", "from 1 to 256"),
        ("timeout = 0", "positive"),
        ("out = 3", "directory"),
    ],
)
def test_invalid_defaults_name_the_file_and_the_cause(write_file, tmp_path, line, cause):
    write_file("pyproject.toml", f"[tool.lemmacheck]\n{line}\n")
    with pytest.raises(UsageError, match=f"pyproject.toml: .*{cause}"):
        read_config(tmp_path)
