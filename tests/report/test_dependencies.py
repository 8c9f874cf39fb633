from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from lemmacheck.report.dependencies import find_consequences, find_reachable
from lemmacheck.report.graph import build_graph
from lemmacheck.result import ClaimResult, Report


def make_result(name, verdict="pass", *uses, **declared):
    return ClaimResult(id=name, verdict=verdict, uses=uses, **declared)


def make_report(*claims):
    return Report(seed=0, alpha=1e-6, effort="quick", claims=claims)


def summarize_consequences(*claims):
    return {
        name: (consequence.carried, consequence.in_doubt)
        for name, consequence in find_consequences(make_report(*claims)).items()
    }


FAILURE, REPAIR = make_result("a/x", "fail"), make_result("a/x-repaired", repairs="a/x")


def test_a_passing_repair_carries_transitive_dependents_that_pass():
    assert summarize_consequences(FAILURE, REPAIR, make_result("b", "pass", "a"), make_result("c/y", "pass", "b")) == {
        "a/x": (("b", "c"), ())
    }


def test_without_a_passing_repair_even_a_pass_is_in_doubt():
    dependent = make_result("b", "pass", "a/x")
    assert summarize_consequences(FAILURE, dependent) == {"a/x": ((), ("b",))}
    assert summarize_consequences(FAILURE, make_result("a/y", "inconclusive", repairs="a/x"), dependent) == {
        "a/x": ((), ("b",))
    }


def test_a_dependent_that_fails_needs_its_own_repair():
    failing = make_result("b", "fail", "a")
    assert summarize_consequences(FAILURE, REPAIR, failing)["a/x"] == ((), ("b",))
    assert summarize_consequences(FAILURE, REPAIR, failing, make_result("b/repaired", repairs="b"))["a/x"] == (
        ("b",),
        (),
    )


def test_using_only_a_passing_part_depends_on_no_failure():
    assert summarize_consequences(FAILURE, REPAIR, make_result("b", "pass", "a/x-repaired")) == {"a/x": ((), ())}


def test_a_fail_outside_the_premises_is_no_failure():
    relaxed = make_result("b/loose", "fail", "a", relaxes="a premise")
    claims = (FAILURE, REPAIR, make_result("b", "pass", "a"), relaxed, make_result("c", "pass", "b"))
    assert summarize_consequences(*claims) == {"a/x": (("b", "c"), ())}


def test_relaxed_claims_decide_a_statement_that_has_no_other():
    dependents = make_result("b", "pass", "a", relaxes="a premise"), make_result("c", "fail", "a", relaxes="a premise")
    assert summarize_consequences(FAILURE, REPAIR, *dependents) == {"a/x": (("b",), ("c",))}


def test_statements_are_in_natural_order():
    dependents = [make_result(name, "pass", "a") for name in ("lemma-10", "claim-2", "lemma-9")]
    assert summarize_consequences(FAILURE, *dependents) == {"a/x": ((), ("claim-2", "lemma-9", "lemma-10"))}


def test_a_statement_that_was_not_run_is_drawn_as_absent():
    graph = build_graph(make_report(make_result("b", "pass", "a/x"), make_result("c")), {})
    assert {node.name: node.outcome for node in graph.nodes} == {"a": "absent", "b": "pass"}
    assert [node.name for node in graph.isolated_nodes] == ["c"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=30), st.booleans())
def test_the_layout_preserves_every_dependency_and_has_no_overlap(pairs, acyclic):
    pairs = [sorted(pair) if acyclic else pair for pair in pairs]
    uses = {str(n): [str(source) for source, target in pairs if target == n != source] for n in range(12)}
    graph = build_graph(make_report(*(make_result(name, "pass", *used) for name, used in uses.items())), {})
    drawn_uses = {name: [edge.source for edge in graph.edges if edge.target == name] for name in uses}
    assert all(find_reachable(name, drawn_uses) == find_reachable(name, uses) for name in uses)
    assert all(a.y != b.y or a.x + a.width < b.x or b.x + b.width < a.x for a, b in combinations(graph.nodes, 2))
    assert all(0 <= node.x <= graph.width - node.width and 12 <= node.y <= graph.height - 12 for node in graph.nodes)
    depth = {node.name: node.y for node in graph.nodes}
    assert not acyclic or all(depth[edge.source] < depth[edge.target] for edge in graph.edges)
