"""How Word sets a run of text, through its styles and its own formatting."""

import re
from typing import Any, NamedTuple

from epsilon.readers.limits import MAX_NESTING
from epsilon.readers.typography import is_monospaced
from epsilon.readers.xml import local_name

# Word's own styles have these names in every language.
_CONTENTS_STYLE = re.compile(r"toc (?:\d|heading)|index \d|table of figures", re.IGNORECASE)
_HEADING_STYLE = re.compile(r"heading ?\d|title", re.IGNORECASE)
_SWITCHES = {"vanish": "hidden", "b": "bold", "i": "italic"}
_SYMBOLS = dict(
    zip(
        b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-@"
        b"\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb0\xb1\xb2\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb"
        b"\xd2\xd3\xd4\xd6\xd7\xdb\xde\xe2\xe3\xe4\xe5\xf2",
        "αβχδεφγηιϕκλµνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−≅′≤∞↔←↑→↓°±″≥×∝∂•÷≠≡≈®©™√⋅⇔⇒®©™∑∫",
        strict=True,
    )
)
_PRIVATE_USE = 0xF000
_SYMBOL_FONT = _SYMBOLS | {_PRIVATE_USE + n: _SYMBOLS.get(n, chr(n)) for n in range(0x20, 0x100)}


def from_symbol_font(text: str) -> str:
    """Return the characters that the Symbol typeface draws.

    >>> from_symbol_font("a\\uf062")
    'αβ'
    """
    return text.translate(_SYMBOL_FONT)


class Look(NamedTuple):
    hidden: bool = False
    bold: bool = False
    italic: bool = False
    raised: bool = False
    monospaced: bool = False
    symbols: bool = False
    heading: bool = False
    contents: bool = False


class Styles:
    def __init__(self, part: Any, namespace: str) -> None:
        self._w = w = namespace
        styles = () if part is None else part.iter(w + "style")
        self._styles = {style.get(w + "styleId"): style for style in styles}
        self._settings: dict[str, dict[str, bool]] = {}

    def of_paragraph(self, paragraph: Any) -> Look:
        style = paragraph.find(f"{self._w}pPr/{self._w}pStyle")
        return Look() if style is None else Look(**self._of_style(style.get(self._w + "val")))

    def of_run(self, run: Any, usual: Look) -> Look:
        properties = next(run.iterchildren(self._w + "rPr"), None)
        return usual if properties is None else usual._replace(**self._stated(properties))

    def _of_style(self, identifier: str) -> dict[str, bool]:
        if identifier not in self._settings:
            found: dict[str, bool] = {}
            self._settings[identifier] = found
            lineage: list[Any] = []
            style = self._styles.get(identifier)
            while style is not None and len(lineage) < MAX_NESTING:
                lineage.append(style)
                style = self._styles.get(self._value(style, "basedOn"))
            for style in reversed(lineage):
                found |= self._stated(style.findall(f"{self._w}rPr/*"), styled=False)
            names = [self._value(style, "name") for style in lineage] or [identifier or ""]
            if any(map(_HEADING_STYLE.fullmatch, names)):
                found["heading"] = True
            if _CONTENTS_STYLE.fullmatch(names[0]):
                found["contents"] = True
        return self._settings[identifier]

    def _stated(self, properties: Any, styled: bool = True) -> dict[str, bool]:
        found: dict[str, bool] = {}
        for setting in properties:
            tag, value = local_name(setting), setting.get(self._w + "val")
            if tag == "rStyle" and styled:
                found = self._of_style(value) | found
            elif tag in _SWITCHES:
                found[_SWITCHES[tag]] = value not in ("0", "false", "off")
            elif tag == "vertAlign":
                found["raised"] = value == "superscript"
            elif tag == "rFonts" and (font := setting.get(self._w + "ascii")):
                found |= {"monospaced": is_monospaced(font), "symbols": font == "Symbol"}
        return found

    def _value(self, parent: Any, tag: str) -> str:
        child = parent.find(self._w + tag)
        return "" if child is None else str(child.get(self._w + "val", ""))
