"""Users' text is escaped in every format."""

import io
import shlex
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from rich.console import Console

from lemmacheck.report import html, render, terminal, text
from lemmacheck.report.mathml import typeset_formula
from lemmacheck.report.wording import format_replay_command
from lemmacheck.result import Fault, Source

MARKUP = [
    "<script>x</script>",
    "\"'><blink id=x>",
    "a|b &amp; ../c ]]>",
    "[red]x[/red] [/] :smile:",
    "*a* _b_ `c` ~~d~~ ![e](f)",
    r"\undefined{ $x^2 % # & \\",
    "{{ 7 * 7 }}",
    "лемма 引理 Erdős ρ ≤ 1",
]
CONTROL_CHARACTERS = "\x1b[2J\x00\x07\x9b\u202e\uffff"


def fill_report(sample_report, user_text):
    """Return `sample_report` with `user_text` in every field that a user controls."""
    template = sample_report.claims[0]
    point = replace(template.worst, parameters={user_text: user_text}, note=user_text)
    other = replace(point, parameters={user_text: "other"})
    figure = sample_report.claims[4].figures[0]
    series = dict(zip((user_text, "other"), figure.series.values(), strict=True))
    failed = replace(
        template,
        **dict.fromkeys(("id", "reason", "erratum", "statement"), user_text),
        **dict.fromkeys(("premises", "notes"), (user_text,)),
        **dict.fromkeys(("domains", "explored", "witness"), point.parameters),
        latex=rf"\text{{{user_text}}}",
        source=Source(user_text, 1, user_text),
        constants={user_text: template.ratio},
        worst=point,
        simplest=other,
        points=(point, other),
        growth=(replace(sample_report.claims[3].growth[0], parameter=user_text, toward=user_text, law=user_text),),
        figures=(replace(figure, title=user_text, x_label=user_text, y_label=user_text, series=series),),
    )
    errored = replace(
        sample_report.claims[-1],
        error=Fault(user_text, user_text, 1),
        uses=(user_text,),
        repairs=user_text,
        relaxes=user_text,
    )
    return replace(
        sample_report,
        title=user_text,
        about=user_text,
        command=user_text,
        pinned={user_text: user_text},
        partial=True,
        pending=(user_text,),
        claims=(failed, errored),
    )


class ParsedPage(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.structure, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.structure.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.text += data


def render_page(report):
    return render(report)["report.html"].decode()


def render_first_result(report):
    return html.render_fragment(report.claims[0])


def render_markdown_as_html(report):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(render(report)["report.md"].decode())


def print_to_string(renderable):
    console = Console(file=io.StringIO(), width=300)
    console.print(renderable)
    return console.file.getvalue()


@pytest.mark.parametrize("user_text", MARKUP)
@pytest.mark.parametrize("renderer", [render_page, render_first_result, render_markdown_as_html])
def test_markup_adds_no_element_or_attribute(sample_report, renderer, user_text):
    def parse_page(user_text):
        report = fill_report(sample_report, user_text)
        return ParsedPage(
            renderer(replace(report, claims=tuple(replace(claim, latex=None) for claim in report.claims)))
        )

    assert parse_page(user_text).structure == parse_page("plain words").structure
    assert user_text in parse_page(user_text).text


@pytest.mark.parametrize("user_text", MARKUP)
def test_markup_is_kept_in_xml_and_the_terminal(sample_report, user_text):
    report = fill_report(sample_report, user_text)
    failed = report.claims[0]
    assert ElementTree.fromstring(render(report)["junit.xml"]).find(".//testcase").get("name") == user_text
    assert (
        print_to_string(terminal.render_table(report)).count(user_text) == 3
    )  # its row, its constant, and what failed
    assert (
        print_to_string(terminal.render_details(failed)).count(user_text)
        == text.describe_result(failed).count(user_text)
        > 10
    )


def test_control_characters_are_escaped_in_files_and_the_terminal(sample_report):
    report = fill_report(sample_report, CONTROL_CHARACTERS)
    files = render(report)
    ElementTree.fromstring(files["junit.xml"])
    outputs = [content.decode() for name, content in files.items() if name != "report.json"]
    outputs += [print_to_string(terminal.render_table(report)), render_first_result(report)]
    outputs += [
        output
        for result in report.claims
        for output in (print_to_string(terminal.render_details(result)), text.describe_result(result))
    ]
    assert not set("".join(outputs)) & (set(CONTROL_CHARACTERS) - set("[2J"))


@pytest.mark.parametrize("name", [*MARKUP, "$(x); y"])
def test_the_replay_command_is_shell_quoted(sample_report, name):
    command = format_replay_command(replace(sample_report.claims[0], id=name), "my paper/report.json")
    assert shlex.split(command) == ["lemmacheck", "replay", "my paper/report.json", name]


def test_an_id_is_never_parsed_as_an_option(sample_report):
    assert format_replay_command(replace(sample_report.claims[0], id="-x")) == "lemmacheck replay -- report.json -x"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_table_compiles(sample_report, tmp_path):
    markup_results = [fill_report(sample_report, user_text).claims[0] for user_text in [*MARKUP, CONTROL_CHARACTERS]]
    report = replace(fill_report(sample_report, " ".join(MARKUP)), claims=(*sample_report.claims, *markup_results))
    (tmp_path / "report.tex").write_bytes(render(report)["report.tex"])
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,longtable}\begin{document}\input{report}\end{document}"
    )
    completed = subprocess.run(["pdflatex", "-interaction=nonstopmode", "paper"], cwd=tmp_path, capture_output=True)
    assert completed.returncode == 0, completed.stdout.decode(errors="replace")


def test_latex_specials_are_escaped(sample_report):
    table = render(fill_report(sample_report, r"a_b & 5% \x ő"))["report.tex"].decode("ascii")
    assert r"a\_b \& 5\% \textbackslash{}x \H{o}" in table


@pytest.mark.parametrize(
    "latex",
    [r"\text{<script>x</script>}", r"\href{javascript:x}{y}", r"\style{position:fixed}{x}", r"\text{&#x3C;img&#x3E;}"],
)
def test_a_formula_contains_only_mathml(latex):
    structure = ParsedPage(typeset_formula(latex)).structure
    assert {tag for tag, _ in structure} <= {"math", "mrow", "mi", "mtext"}
    assert {name for _, names in structure for name in names} == {"displaystyle"}


@pytest.mark.parametrize("latex", [r"\left( x <b>", "x^", "x_1_2", "{" * 2000])
def test_an_unparsable_formula_is_rendered_as_code(latex):
    page = ParsedPage(typeset_formula(latex))
    assert (page.structure, page.text) == ([("code", [])], latex)


def test_a_formula_is_typeset_even_from_a_string_that_was_not_raw():
    formula = typeset_formula("\frac{\alpha}{2} \\le \\mathcal N")
    assert "<mfrac>" in formula
    assert ParsedPage(formula).text == "α2≤𝒩"
