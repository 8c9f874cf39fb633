"""LaTeX as MathML, rebuilt from an allowlist of elements and attributes."""

import html
import re
import unicodedata
from itertools import pairwise
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape
lazy from latex2mathml.converter import convert_to_element

from lemmacheck.report.wording import escape_unprintable

_TOKEN_ELEMENTS = {"mi", "mn", "mo", "mtext"}
_ALLOWED_ELEMENTS = _TOKEN_ELEMENTS | {
    "mrow",
    "mfrac",
    "msqrt",
    "mroot",
    "mstyle",
    "mspace",
    "mphantom",
    "mtable",
    "mtr",
    "mtd",
}
_ALLOWED_ELEMENTS |= {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
_ALLOWED_ATTRIBUTES = {"accent", "accentunder", "displaystyle", "fence", "form", "largeop", "linethickness", "lspace"}
_ALLOWED_ATTRIBUTES |= {
    "mathvariant",
    "maxsize",
    "minsize",
    "movablelimits",
    "rspace",
    "scriptlevel",
    "stretchy",
    "width",
}
_RELATIONS = set("<>=≤≥≼≽⪯⪰⇒⟹≲≳")
_OPERATOR_NAMES = {"log", "ln", "exp", "sin", "cos", "tan", "tanh", "cosh", "sinh", "det", "dim"}
# Browsers ignore `mathvariant`, so its letters are looked up in Unicode's mathematical alphabets.
_ALPHABETS = {"script": "SCRIPT", "double-struck": "DOUBLE-STRUCK", "bold": "BOLD", "fraktur": "FRAKTUR"}
_MAX_LATEX_LENGTH = 5000  # characters; bounds the converter's running time


def typeset_formula(latex: str) -> Markup:
    """Convert `latex` to MathML segments that can wrap on a narrow screen, or to code if it cannot be parsed."""
    source = Markup("<code>{}</code>").format(latex)
    if len(latex) > _MAX_LATEX_LENGTH:
        return source
    try:
        formula = convert_to_element(escape_unprintable(latex), display="block")[0]
        _mark_unary_minus(formula)
        segments = _split_formula(formula)
    except Exception:  # the converter's errors have no common base class, and a formula must not abort the report
        return source
    return Markup("").join(
        Markup('<math displaystyle="true"><mrow>{}</mrow></math>').format(segment) for segment in segments
    )


def _mark_unary_minus(formula: Element) -> None:
    """Remove the spacing of each minus in `formula` that follows an opening bracket, a comma or a relation."""
    for row in formula.iter("mrow"):
        for previous, child in pairwise(row):
            if _get_text(child) == "−" and _get_text(previous) in {*_RELATIONS, "(", "[", "{", ","}:
                child.attrib.update(lspace="0", rspace="0")


def _split_formula(row: Element) -> list[Markup]:
    """Split `row` before each relation outside brackets, and after each wide space."""
    segments, depth = [Markup()], 0
    for child in row:
        operator = _get_text(child) if child.tag == "mo" else ""
        depth += (operator in ("(", "[", "{")) - (operator in (")", "]", "}"))
        if operator in _RELATIONS and depth == 0:
            segments.append(Markup())
        segments[-1] += _sanitize_element(child)
        if child.tag == "mspace" and child.get("width") in ("1em", "2em"):
            segments.append(Markup())
    return segments


def _sanitize_element(element: Element) -> Markup:
    tag = element.tag if element.tag in _ALLOWED_ELEMENTS else "mrow"
    attributes = {name: value for name, value in element.items() if name in _ALLOWED_ATTRIBUTES}
    if tag not in _TOKEN_ELEMENTS:
        content = Markup("").join(map(_sanitize_element, element))
    else:
        text = _get_text(element)
        content = escape("".join(_apply_variant(letter, attributes.get("mathvariant", "")) for letter in text))
        if (tag == "mi" and text in _OPERATOR_NAMES) or (tag == "mo" and text.isalpha()):
            tag, attributes = "mo", attributes | {"lspace": "0.17em", "rspace": "0.12em"}
        elif tag == "mo" and text in ("|", "‖", "/"):
            attributes |= {"lspace": "0", "rspace": "0"}
    attribute_markup = Markup("").join(Markup(' {}="{}"').format(*pair) for pair in attributes.items())
    return Markup("<{0}{1}>{2}</{0}>").format(tag, attribute_markup, content)


def _get_text(element: Element) -> str:
    """Return the text of `element`, decoding the character references that the converter leaves in it."""
    return re.sub(r"&#x[0-9A-Fa-f]+;", lambda match: html.unescape(match[0]), element.text or "")


def _apply_variant(letter: str, variant: str) -> str:
    if variant not in _ALPHABETS or not (letter.isascii() and letter.isalpha()):
        return letter
    name = f"{_ALPHABETS[variant]} {'CAPITAL' if letter.isupper() else 'SMALL'} {letter.upper()}"
    # A few letters, such as the R of the reals, are in the Letterlike Symbols block.
    for candidate in (f"MATHEMATICAL {name}", name, name.replace("FRAKTUR", "BLACK-LETTER")):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return letter
