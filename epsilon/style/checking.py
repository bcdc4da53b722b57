"""Find where a document breaks the rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from epsilon.readers import Skipped
from epsilon.readers.sourced import Sourced
from epsilon.style.rules import WORD, Kind, Rule, Style, closed
from epsilon.text.document import Document, Mark

_OPENS_SENTENCE = re.compile(r"""(?:\A|\n|[.!?:;。—]["'’”)]*\s)[\s"'‘“(¿¡•*-]*\Z""")
_NEXT_WORD = re.compile(r"\s([^\W\d_]+)")
_CAPITAL_BEFORE = re.compile(r"\w\W+[A-ZÀ-Þ]\w*\s\Z")
_BREAK = re.compile(r"\n\s*\n")
_NEAR = 40
"""Characters."""


@dataclass(frozen=True)
class Finding:
    path: str
    line: int
    """Or the page or paragraph, as `unit` says."""
    column: int
    """In characters from 1, or 0 where the file has no lines."""
    unit: str
    kind: Kind
    text: str
    replacement: str
    """Empty for a deprecated term that has none."""
    message: str

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}" + (
            f":{self.column}" if self.column else f" ({self.unit})"
        )

    def __str__(self) -> str:
        return f"{self.place}: {self.message} [{self.kind}]"


class Findings(list[Finding]):
    """By file, and in the order of each."""

    def __init__(self) -> None:
        self.files = 0
        """How many were checked."""
        self.skipped: list[Skipped] = []
        """The files of a folder that could not be read."""


class Checker:
    def __init__(self, style: Style) -> None:
        self._style, self._lemma = style, cache(self._known_as)
        self._by_letters = {closed(shape): rule for shape, rule in reversed(style.rules.items())}
        self._starts = {key[:n] for key in self._by_letters for n in range(1, len(key) + 1)}

    def check_all(self, read: Iterable[Sourced]) -> Findings:
        found = Findings()
        for result, source in read:
            if result.document:
                found += self.check(result.document, source)
                found.files += 1
            elif not result.ignored:
                found.skipped.append(Skipped(result.path, result.cause))
        return found

    def check(self, document: Document, source: str) -> list[Finding]:
        """`source` is the file's own text, in which the columns are counted."""
        letters = list(document.text)
        for start, end in document.code:
            letters[start:end] = "\0" * (end - start)
        text, headings = "".join(letters), bytearray(len(letters))
        for start, end, mark in document.marks:
            if mark in (Mark.HEADING, Mark.TERM):
                headings[start:end] = b"\1" * (end - start)
        found = sorted(
            [*self._misspelt(text, headings), *self._unexplained(text, headings)],
            key=lambda finding: finding[:2],
        )
        lines = source.split("\n") if document.unit == "line" else []
        return [_finding(document, lines, *each) for each in found]

    def _known_as(self, word: str) -> str:
        """Return the rules' word that this inflects, or spells otherwise: "colour" for "color"."""
        style, lemma = self._style, self._style.lemma(word)
        if lemma in style.words or lemma.endswith("s"):
            return lemma
        return next(
            (stem for stem in style.language.guess_stems(lemma) if stem in style.words), lemma
        )

    def _spans(self, text: str) -> Iterator[tuple[int, int, Rule]]:
        """Yield the longest term at each place, so that none is found inside another."""
        words = list(WORD.finditer(text))
        lemmas, reach = [self._lemma(word[0].lower()) for word in words], 0
        for first, word in enumerate(words):
            if word.start() < reach or _is_joined(
                text[max(word.start() - 2, 0) : word.start()][::-1]
            ):
                continue
            letters, best = "", None
            for last in range(first, len(words)):
                gap = text[words[last - 1].end() : words[last].start()] * (last > first)
                letters += closed(gap).replace("’", "'") + lemmas[last]
                if letters not in self._starts or _BREAK.search(gap):
                    break
                end = words[last].end()
                if letters in self._by_letters and not _is_joined(text[end : end + 2]):
                    best = word.start(), end, self._by_letters[letters]
            if best:
                reach = best[1]
                yield best

    def _misspelt(self, text: str, headings: bytearray) -> Iterator[tuple[int, int, Rule]]:
        for start, end, nearest in self._spans(text):
            written = " ".join(text[start:end].split())
            rule = self._style.rules.get(self._style.shape(written))
            is_free = bool(
                headings[start] or _OPENS_SENTENCE.search(text[max(start - _NEAR, 0) : start])
            )
            if rule is None and nearest.kind != "inconsistent" and not nearest.remark:
                rule = nearest if nearest.kind else Rule("", "spelling", nearest.written)
            elif rule and not rule.kind and not rule.remark:
                named = _in_a_name(text, start, end)
                if not _has_case_of(written, rule.written, is_free, bool(headings[start]) or named):
                    rule = Rule("", "spelling", rule.written)
            if rule and rule.kind and not self._is_grammar(written, rule, text, end):
                yield start, end, replace(rule, replacement=self._fitted(rule, written, is_free))

    def _is_grammar(self, written: str, rule: Rule, text: str, end: int) -> bool:
        """Tell "set up" from "setup", and "command-line tool" from "command line"."""
        style, shape = self._style, self._style.shape(written)
        known = style.shape(rule.written if rule.kind == "deprecated" else rule.replacement)
        if shape.count(" ") > known.count(" ") and any(map(style.is_small, written.split())):
            return True
        if (
            rule.kind == "deprecated"
            or shape == known
            or shape.replace("-", " ") != known.replace("-", " ")
        ):
            return False
        # Two words take a hyphen before a noun, and may do without it elsewhere.
        after = _NEXT_WORD.match(text, end)
        if after is not None and style.is_nominal(after[1]):
            return "-" in shape
        return " " in shape and rule.kind == "inconsistent"

    def _fitted(self, rule: Rule, written: str, opens: bool) -> str:
        """Give the replacement the number and the capital of what it replaces."""
        text, last = rule.replacement, WORD.findall(written.lower())[-1]
        if text and last in self._style.language.plurals(self._style.lemma(last)):
            text = self._style.plural(text)
        return (
            text[:1].upper() + text[1:]
            if opens and written[0].isupper() and text.islower()
            else text
        )

    def _unexplained(self, text: str, headings: bytearray) -> Iterator[tuple[int, int, Rule]]:
        long_forms, seen = self._style.long_forms, set[str]()
        for word in re.finditer(r"\w+(?:[-/&.]\w+)*", text) if long_forms else ():
            short = word[0] if word[0] in long_forms else word[0].removesuffix("s")
            if short not in long_forms or short in seen or headings[word.start()]:
                continue
            seen.add(short)
            bracket = re.compile(r"\s\([^()]{1,200}\)").match(text, word.end())
            so_far = closed(text[: bracket.end() if bracket else word.end()].lower())
            # All but the last letter, which a plural may change.
            if not any(closed(long.lower())[:-1] in so_far for long in long_forms[short]):
                long = long_forms[short][0]
                long = long if short == word[0] else self._style.plural(long)
                yield *word.span(), Rule(short, "abbreviation", f"{long} ({word[0]})")


def _is_joined(beside: str) -> bool:
    """Tell from the next two characters whether a word goes on, as in a path or an address."""
    return bool(re.match(r"[/\\@]|\.\w|--", beside))


def _in_a_name(text: str, start: int, end: int) -> bool:
    after = _NEXT_WORD.match(text, end)
    before = _CAPITAL_BEFORE.search(text[max(start - _NEAR, 0) : start])
    return bool(before or (after and after[1][0].isupper()))


def _has_case_of(written: str, wanted: str, opens: bool, is_title: bool) -> bool:
    for at, (word, right) in enumerate(
        zip(WORD.findall(written), WORD.findall(wanted), strict=False)
    ):
        size = min(len(word), len(right))
        if is_title and word.isupper():
            continue
        free = int(word[0].isupper() and (is_title or (opens and not at)) and right.islower())
        pairs = zip(word[free:size], right[free:size], strict=True)
        if any(a != b and a.lower() == b.lower() for a, b in pairs):
            return False
    return True


def _finding(document: Document, lines: Sequence[str], start: int, end: int, rule: Rule) -> Finding:
    assert rule.kind
    written, use = " ".join(document.text[start:end].split()), rule.replacement
    message = {
        "deprecated": f'"{written}" is deprecated.' + f' Write "{use}".' * bool(use),
        "spelling": f'Write "{use}", not "{written}".',
        "abbreviation": f'"{written}" has not been spelt out. Write "{use}".',
        "inconsistent": f'The corpus has {rule.remark}. Write "{use}".',
    }[rule.kind]
    line = document.place(start)
    column = _column(document, lines[line - 1], start, end) if 0 < line <= len(lines) else 0
    return Finding(document.path, line, column, document.unit, rule.kind, written, use, message)


def _column(document: Document, line: str, start: int, end: int) -> int:
    """Find some prose in its line, by the letters before it if its first word is there twice."""
    word = WORD.findall(document.text[start:end])[0]
    places = [found.start() for found in re.finditer(re.escape(word), line)]
    before = WORD.findall(document.text[max(start - _NEAR, 0) : start].rpartition("\n")[2])[::-1]
    after = WORD.findall(document.text[start : end + _NEAR])

    def fit(place: int) -> int:
        left, right = line[max(place - 4 * _NEAR, 0) : place], line[place : place + 4 * _NEAR]
        sides = ((before, WORD.findall(left)[::-1]), (after, WORD.findall(right)))
        return sum(a == b for one, other in sides for a, b in zip(one, other, strict=False))

    return max(places, key=fit, default=0) + 1
