"""`-k` selects the same ids as pytest's option, which is run through `pytest.main`."""

import json
import subprocess
import sys
from itertools import product

import pytest

from lemmacheck.errors import UsageError
from lemmacheck.loading.keyword_expression import compile_matcher

IDS = ["lemma-17/radius", "lemma-17/radius-repaired", "eq-110", "eq-11", "Hölder", "引理-3", "bound[n+1]", "v1.2:a\\b"]
IDS += ["order", "True", "snake_case"]
VALID_EXPRESSIONS = [
    *IDS,
    *("", "  ", "LEMMA-17/RAD", "HÖL", "引理", "110", "[", "-", "/", "None", "OR", "order or notation", "\teq "),
    *("lemma-17 and not repaired", "eq or lemma and repaired", "(eq or lemma) and repaired", "not not eq"),
    *("not eq and 1", "not (eq and 1)", "not(eq)", "((eq))", "(110)or(radius)", "eq and 11 and not 110", "not-eq"),
]
INVALID_EXPRESSIONS = [
    *("lemma 17", "eq and", "and eq", "or", "not", "eq not lemma", "(eq", "eq)", "()", "(eq)(lemma)", "eq AND lemma"),
    *("a,b", "a=1", "'eq'", '"eq', "eq*", "eq|lemma", "eq & 1", "eq\nor 1", "eq()", "eq(n=1)", "≤", "ho\u0308lder"),
]
TOKEN_TRIPLES = [" ".join(tokens) for tokens in product(["eq", "not", "or", "(", ")"], repeat=3)]

# Prints, for each expression, the ids that pytest selects, or null if pytest rejects it.
PYTEST_SCRIPT = """
import contextlib, io, json, sys
import pytest

ids, expressions = json.load(sys.stdin)

class Item(pytest.Item):
    def runtest(self): ...

class Plugin:
    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, session, items):
        items[:] = [Item.from_parent(session, name=name) for name in ids]

    def pytest_collection_finish(self, session):
        self.selected = [item.name for item in session.items]

def select_ids(expression):
    plugin = Plugin()
    with contextlib.redirect_stdout(io.StringIO()):
        status = pytest.main(["--collect-only", "--disable-plugin-autoload", "-s", f"-k={expression}"], [plugin])
    return None if status == pytest.ExitCode.USAGE_ERROR else plugin.selected

print(json.dumps({expression: select_ids(expression) for expression in expressions}))
"""


def select_ids(expression):
    """Return the ids that `expression` selects, or None if it is rejected."""
    try:
        return list(filter(compile_matcher(expression), IDS))
    except UsageError:
        return None


def test_selection_and_rejection_agree_with_pytest(tmp_path):
    expressions = VALID_EXPRESSIONS + INVALID_EXPRESSIONS + TOKEN_TRIPLES
    command = [sys.executable, "-c", PYTEST_SCRIPT]
    output = subprocess.check_output(command, input=json.dumps([IDS, expressions]), text=True, cwd=tmp_path)
    assert {expression: select_ids(expression) for expression in expressions} == json.loads(output)
    assert None not in map(select_ids, VALID_EXPRESSIONS)
    assert set(map(select_ids, INVALID_EXPRESSIONS)) == {None}


def test_an_error_names_the_unexpected_token():
    with pytest.raises(UsageError, match=r"-k 'lemma 17': expected .* got '17'"):
        compile_matcher("lemma 17")


def test_excessive_nesting_is_a_usage_error():
    with pytest.raises(UsageError, match="nested too deeply"):
        compile_matcher("(" * 5000 + "eq" + ")" * 5000)
