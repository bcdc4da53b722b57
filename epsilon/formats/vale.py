"""The rules of `lint` as a style for Vale."""

import json
import re
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from epsilon.formats.glossary import Glossary
from epsilon.style.rules import Rule, Style, closed

NAME = "Epsilon"


def write_vale(glossary: Glossary, file: IO[bytes]) -> None:
    style = Style(glossary.knowledge, False if glossary.accepted_only else None)
    wrong = [rule for rule in style.rules.values() if rule.kind]
    right = [rule.written for rule in style.rules.values() if not rule.kind and not rule.remark]
    known = style.rules.keys()
    respelt = [
        Rule(other, "spelling", text)
        for text in right
        for other in {closed(text), text.replace("-", " ")}
        if style.shape(other) not in known and not any(map(style.is_small, other.split()))
    ]
    deprecated = [rule for rule in wrong if rule.kind == "deprecated"]
    misspelt = [rule for rule in (*wrong, *respelt) if rule.kind != "deprecated"]
    shorts = "|".join(map(_literal, style.long_forms))
    rules: dict[str, dict[str, Any]] = {
        "Deprecated": _swaps(style, deprecated, "Write '%s': '%s' is deprecated."),
        "Spelling": _swaps(style, misspelt, "Write '%s', not '%s'."),
        "Capitals": {
            "extends": "substitution",
            "message": "Write '%s', not '%s'.",
            "ignorecase": True,
            "scope": "~heading",
            "swap": {
                _literal(text): text
                for text in right
                if not text.islower() and not text.istitle() and not text.isupper()
            },
        },
        "Avoid": {
            "extends": "existence",
            "message": "'%s' is deprecated.",
            "ignorecase": True,
            "tokens": [_literal(rule.written) for rule in deprecated if not rule.replacement],
        },
        "Abbreviations": {
            "extends": "conditional",
            "message": "'%s' has not been spelt out.",
            "scope": "text",
            "first": shorts and rf"\b({shorts})\b",
            "second": rf"\w\s\(({shorts})s?\)",
        },
    }
    with ZipFile(file, "w") as archive:
        archive.writestr(ZipInfo(f"{NAME}/meta.json"), '{"vale_version": ">=3.0.0"}\n')
        for name, rule in rules.items():
            if all(rule.values()):
                # JSON is YAML, and keeps the users' words as text.
                text = json.dumps(rule | {"level": "error"}, ensure_ascii=False, indent=2)
                archive.writestr(ZipInfo(f"{NAME}/{name}.yml"), f"{text}\n")


def _literal(text: str) -> str:
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)


def _swaps(style: Style, rules: list[Rule], message: str) -> dict[str, Any]:
    pairs = {rule.written: rule.replacement for rule in rules if rule.replacement}
    pairs = {style.plural(old): style.plural(new) for old, new in pairs.items()} | pairs
    swap = {_literal(old): pairs[old] for old in sorted(pairs, key=lambda old: (-len(old), old))}
    return {
        "extends": "substitution",
        "message": message,
        "ignorecase": True,
        "action": {"name": "replace"},
        "swap": swap,
    }
