"""What a termbase's entry says beyond terms, statuses and definition, as names and values."""

from typing import Any

_HOLDERS = ("langSet", "tig", "ntig")
_SHOWN_ELSEWHERE = ("term", "administrativeStatus")
Fields = dict[str, str]


def termbase_fields(xml: str) -> tuple[Fields, dict[tuple[str, str], Fields]]:
    """Return the fields of an entry and its languages, and those of each (language, term)."""
    from lxml import etree

    entry = etree.fromstring(xml)
    fields, terms = _fields(entry), {}
    for section in entry.iterchildren("langSet"):
        language = section.get("{http://www.w3.org/XML/1998/namespace}lang", "")
        fields |= {f"{name} ({language})": value for name, value in _fields(section).items()}
        for holder in section.iterchildren("tig", "ntig"):
            if (term := holder.find(".//term")) is not None:
                terms[language, _text(term)] = _fields(holder)
    return fields, terms


def _fields(holder: Any) -> Fields:
    found: dict[str, list[str]] = {}
    for child in holder.iterchildren("{*}*"):
        parts = list(child.iterchildren("{*}*")) if child.tag.endswith("Grp") else []
        for part in parts if child.tag in ("termGrp", "termNoteGrp") else [child]:
            first = part[0] if part.tag.endswith("Grp") and len(part) else part
            name = first.get("type") or first.tag.rpartition("}")[2]
            if part.tag not in _HOLDERS and name not in _SHOWN_ELSEWHERE:
                pieces = part if first is not part else [part]
                found.setdefault(name, []).append(" · ".join(map(_text, pieces)))
    return {name: "; ".join(values) for name, values in found.items()}


def _text(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())
