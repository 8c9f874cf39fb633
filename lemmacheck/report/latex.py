"""A LaTeX table, for an appendix. It is pure ASCII, so that any TeX engine compiles it."""

import re
import unicodedata

from lemmacheck.report import wording
from lemmacheck.result import ClaimResult, Report

_ESCAPES = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*`"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "-": "-{}",
    "/": r"/\allowbreak{}",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "–": "--{}",
    "—": "---{}",
    "’": "'",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "ł": r"\l{}",
}
_GREEK_LOWERCASE = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
)
_ESCAPES |= {
    character: f"$\\{name}$" for character, name in zip("αβγδεζηθικλμνξπρστφχψω", _GREEK_LOWERCASE.split(), strict=True)
}
_GREEK_UPPERCASE = "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
_ESCAPES |= {character: f"$\\{name}$" for character, name in zip("ΓΔΘΛΞΠΣΦΨΩ", _GREEK_UPPERCASE.split(), strict=True)}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)

_COLUMN_WIDTHS = (0.2, 0.13, 0.14, 0.17, 0.15)  # as fractions of the line; the last column has its natural width
_COLUMN_SPEC = "".join(rf"p{{{width}\linewidth}}" for width in _COLUMN_WIDTHS) + "r"


def render_latex(report: Report) -> str:
    caption = f"{wording.format_title(report)}. {wording.format_summary(report)} {wording.format_settings(report)}"
    caption += f" A ratio above 1 is a violation. Held counts the points at which the claim held. {wording.CAVEAT}"
    lines = [
        r"% Put \usepackage{booktabs,longtable} in the preamble, and \input this file.",
        r"\begingroup\footnotesize\setlength{\tabcolsep}{2pt}",
        rf"\begin{{longtable}}{{@{{}}{_COLUMN_SPEC}@{{}}}}",
        rf"\caption[Numerical audit]{{{_escape_text(caption)}}}\\",
        *(
            rf"\toprule Claim & Verdict & Guarantee & Ratio & Constants & Held \\ \midrule {terminator}"
            for terminator in (r"\endfirsthead", r"\endhead")
        ),
        r"\bottomrule \endfoot",
        *map(_format_row, report.claims),
        r"\end{longtable}",
        r"\endgroup",
    ]
    return "\n".join(lines) + "\n"


def _format_row(result: ClaimResult) -> str:
    *text_cells, points_held, _ = map(_escape_text, wording.format_row(result))
    return " & ".join([*(rf"\raggedright {cell}" for cell in text_cells), points_held]) + r" \\"


def _escape_text(text: str) -> str:
    escaped = "".join(map(_escape_character, unicodedata.normalize("NFC", wording.collapse_whitespace(text))))
    return re.sub(r"-\{\}(?!-)", "-", escaped)  # only consecutive hyphens form a dash ligature


def _escape_character(character: str) -> str:
    if character in _ESCAPES or character.isascii():
        return _ESCAPES.get(character, character)
    letter, *combining_marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(combining_marks) == 1 and combining_marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[combining_marks[0]]}{{{letter}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"
