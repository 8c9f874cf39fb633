"""The import graph keeps the layers of docs/architecture.md. Lazy and conditional imports count too."""

import ast
import graphlib
import importlib.util
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

LAYER_1 = {"errors", "renderers", "result", "settings", "random_streams", "plan", "scores"}
LAYER_2 = {"expressions", "domains", "intervals", "claims", "figures"}
LAYERS_1_TO_3 = LAYER_1 | LAYER_2 | {"evaluation"}
LAYERS_1_TO_4 = LAYERS_1_TO_3 | {"pointwise", "sampling", "search"}
LAYERS_1_TO_6 = LAYERS_1_TO_4 | {"engine", "loading", "workers", "report"}
ALLOWED_IMPORTS = {
    "errors": set(),
    "renderers": set(),
    "result": {"errors", "renderers"},
    **{name: {"errors"} for name in ("settings", "random_streams", "plan", "scores")},
    "expressions": LAYER_1,
    "domains": LAYER_1,
    "intervals": set(),
    "claims": LAYER_1 | {"domains", "expressions"},
    "figures": LAYER_1 | {"domains", "expressions"},
    "evaluation": LAYER_1 | LAYER_2,
    "pointwise": LAYERS_1_TO_3,
    "sampling": LAYERS_1_TO_3,
    "search": LAYER_1 | {"domains"},
    "engine": LAYERS_1_TO_4,
    "loading": LAYER_1 | LAYER_2,
    "workers": LAYERS_1_TO_4 | {"engine", "loading"},
    "report": LAYER_1,
    "runs": LAYERS_1_TO_6,
    "cli": LAYERS_1_TO_6 | {"runs"},
    "pytest_items": LAYERS_1_TO_6 | {"runs"},
    "pytest_plugin": LAYERS_1_TO_6 | {"runs", "pytest_items"},
    "__init__": LAYERS_1_TO_6 | {"runs"},
    "__main__": {"cli"},
}


def build_import_graph(root, package):
    """Return, for each module of `package` under `root`, the modules that it imports."""
    files = {
        ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): file
        for file in (root / package).rglob("*.py")
        if "template" not in file.parts  # the audit that `init` copies
    }
    graph = {}
    for module, file in files.items():
        graph[module] = set()
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                graph[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                parent = module if file.name == "__init__.py" else module.rpartition(".")[0]
                source = importlib.util.resolve_name("." * node.level + (node.module or ""), parent)
                names = (f"{source}.{alias.name}" for alias in node.names)
                graph[module] |= {name if name in files else source for name in names}
    return graph


def get_component(module):
    return (module.split(".")[1:] or ["__init__"])[0]


def find_layer_violations(graph):
    return sorted(
        (module, imported)
        for module, imports in graph.items()
        for imported in imports
        if imported.partition(".")[0] == "lemmacheck"
        and get_component(imported) not in ALLOWED_IMPORTS[get_component(module)] | {get_component(module)}
    )


def test_imports_point_to_lower_layers():
    assert find_layer_violations(build_import_graph(ROOT, "lemmacheck")) == []


@pytest.mark.parametrize("package", ["lemmacheck", "nlds"])
def test_there_is_no_import_cycle(package):
    graph = build_import_graph(ROOT, package)
    assert set(graphlib.TopologicalSorter(graph).static_order()) >= graph.keys() > {package}


@pytest.mark.parametrize(
    "statement",
    [
        "import lemmacheck.report.text",
        "lazy from lemmacheck.report import text",
        "lazy import lemmacheck.report.text",
        "from .report.text import describe_result",
        "def describe_result():\n    from lemmacheck.report import text",
        "if TYPE_CHECKING:\n    from lemmacheck.report.text import describe_result",
    ],
)
def test_every_form_of_import_is_detected(statement, tmp_path):
    (tmp_path / "lemmacheck/report").mkdir(parents=True)
    (tmp_path / "lemmacheck/report/text.py").write_text("from lemmacheck.result import ClaimResult")
    (tmp_path / "lemmacheck/result.py").write_text(statement)
    graph = build_import_graph(tmp_path, "lemmacheck")
    assert find_layer_violations(graph) == [("lemmacheck.result", "lemmacheck.report.text")]
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(graph).prepare()


def test_the_model_does_not_import_the_engine():
    imports = set().union(*build_import_graph(ROOT, "nlds").values())
    assert not {name.partition(".")[0] for name in imports} & {"lemmacheck", "bounds", "checks"}


def test_the_engine_does_not_name_the_model():
    assert [file for file in (ROOT / "lemmacheck").rglob("*.py") if "nlds" in file.read_text(encoding="utf-8")] == []


def test_no_private_module_of_a_library_is_imported():
    imports = set().union(*build_import_graph(ROOT, "lemmacheck").values())
    assert [name for name in imports if re.search(r"(^|\.)_[a-z]", name)] == []


def test_the_architecture_page_names_every_component():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    components = set(map(get_component, build_import_graph(ROOT, "lemmacheck"))) - {"__init__", "__main__"}
    assert {name for name in components if not re.search(rf"`{name}/?`", page)} == set()
