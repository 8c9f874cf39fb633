import sys
from pathlib import Path

import pytest

import bounds
from lemmacheck.errors import UsageError
from lemmacheck.loading.catalogue import Catalogue
from lemmacheck.loading.targets import find_targets


def load_catalogue(*paths):
    return Catalogue(find_targets([Path(path) for path in paths]).files)


def test_default_target_is_checks_and_else_the_bundled_audit(write_claims):
    bundled = find_targets([])
    assert bundled.names == ()
    assert (bundled.roots[0] / "bounds" / "mixing.py").is_file()
    file = write_claims("checks/a.py", "a")
    assert find_targets([]).files == (file,)
    assert find_targets([]).names == ("checks",)


@pytest.mark.parametrize("targets", [["paper"], ["paper/checks"], ["."], ["paper/", "paper/checks/a.py"]])
def test_directories_are_scanned_in_order_without_private_files(write_claims, targets):
    for name in ["b", "a", "part/c", "_private", ".hidden/d", "_drafts/e"]:
        write_claims(f"paper/checks/{name}.py", name)
    assert list(load_catalogue(*targets).entries) == ["a", "b", "part/c"]


def test_scripts_and_environments_beside_claims_are_not_run(write_file, write_claims):
    write_claims("lemma.py", "a")
    write_file("script.py", "open('ran', 'w')", imports=False)
    write_file("venv/pyvenv.cfg")
    write_claims("venv/lib/installed.py", "b")
    assert list(load_catalogue(".").entries) == ["a"]
    assert not Path("ran").exists()


@pytest.mark.parametrize("name", ["my papér/checks/lemme à é.py", "v1.2/lemma.v2.py", "statistics.py", "numpy.py"])
@pytest.mark.parametrize(("byte_order_mark", "newline"), [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
def test_unusual_names_and_encodings_load(write_file, name, byte_order_mark, newline):
    file = write_file(name, '@claim("a")\ndef a():\n    """Hölder."""\n    return always(np.pi) <= 4\n')
    file.write_bytes(byte_order_mark + file.read_bytes().replace(b"\n", newline))
    claim = load_catalogue(name).entries["a"].claim
    assert (claim.statement, claim.source.line) == ("Hölder.", 6)
    assert claim.source.code.endswith("return always(np.pi) <= 4\n")


@pytest.mark.parametrize("line", ["from checks.a import a", "from a import a", "from .a import a"])
def test_an_imported_claim_belongs_to_its_own_file(write_file, line):
    write_file("checks/a.py", '@claim("a")\ndef a(): ...')
    write_file("checks/0.py", f'{line}\n@claim("b")\ndef b(): ...')
    assert list(load_catalogue("checks/0.py").entries) == ["b"]
    assert list(load_catalogue("checks").entries) == ["b", "a"]


def test_claims_of_a_factory_belong_to_the_file_that_calls_it(write_file):
    write_file("checks/_make.py", "def make(k):\n    claim(f'k{k}')(lambda: k)")
    write_file("checks/a.py", "from checks._make import make\nfor k in range(3):\n    make(k)")
    assert [entry.claim() for entry in load_catalogue("checks").entries.values()] == [0, 1, 2]


def test_two_audits_have_separate_modules_and_restore_the_import_state(write_file):
    for name in "ab":
        write_file(f"{name}/bounds/values.py", f"VALUE = {name!r}")
        write_file(f"{name}/helpers.py", f"VALUE = {name!r}")
        body = "from bounds import values; import helpers; return values.VALUE + helpers.VALUE"
        write_file(f"{name}/checks/lemma.py", f"import helpers\n@claim({name!r})\ndef lemma():\n    {body}")
    path = list(sys.path)
    for name, entry in load_catalogue("a", "b").entries.items():
        with entry.importer.activate():
            assert entry.claim() == name * 2
    assert sys.modules["bounds"] is bounds
    assert "helpers" not in sys.modules
    assert sys.path == path


def test_an_edit_of_the_same_length_is_loaded_immediately(write_file):
    for value in (1, 2):
        write_file("a.py", f"claim('a')(lambda: {value})")
        assert load_catalogue("a.py").entries["a"].claim() == value


def test_np_random_is_seeded_at_every_load(write_file):
    write_file("a.py", "A = np.random.rand()\nclaim('a')(lambda: A)")
    assert load_catalogue("a.py").entries["a"].claim() == load_catalogue("a.py").entries["a"].claim()


def test_duplicate_ids_name_both_locations(write_claims):
    write_claims("checks/a.py", "same")
    write_claims("checks/b.py", "other", "same")
    with pytest.raises(UsageError, match=r"'same': checks/a.py:6 and checks/b.py:7"):
        load_catalogue("checks")
    write_claims("c.py", "twice", "twice")
    with pytest.raises(UsageError, match=r"c.py:6 and c.py:7"):
        load_catalogue("c.py")


@pytest.mark.parametrize(
    ("line", "cause"),
    [("def f(:", "SyntaxError"), ("import absent", "absent"), ("sys.exit(0)", "SystemExit"), ("claim(1)", "an id")],
)
def test_a_file_that_fails_to_import_is_an_error_and_the_rest_load(write_file, write_claims, line, cause):
    invalid_file = write_file("checks/a.py", f"\n{line}")
    write_claims("checks/b.py", "b")
    catalogue = load_catalogue("checks")
    result = catalogue.import_failures[invalid_file]
    assert (result.id, result.verdict, result.error.file, result.error.line) == (
        "checks/a.py",
        "error",
        str(invalid_file),
        7,
    )
    assert cause in result.reason
    assert list(catalogue.entries) == ["b"]


def test_invalid_targets_are_rejected(write_file):
    write_file("paper.tex")
    with pytest.raises(UsageError, match="not a Python file"):
        load_catalogue("paper.tex")
    with pytest.raises(UsageError, match="lemma-17 does not exist"):
        load_catalogue("lemma-17")
