"""Cut a sentence so that it reads alone."""

import re
from collections.abc import Sequence

from epsilon.language.cues import Cues

LONG_SENTENCE = 40
"""Words. A longer one is cut down to the clause that has the term."""
OPENING = 45
"""Characters. A word such as "these" so early refers to something before the sentence."""
_CLAUSE_END = re.compile(r"(?<=[\w)`]); (?:(?:and|but) )?")


def _one_of(phrases: Sequence[Sequence[str]]) -> str:
    longest_first = sorted(phrases, key=len, reverse=True)
    return "|".join(" ?".join(map(re.escape, words)) for words in longest_first) or "(?!)"


class Trimmer:
    def __init__(self, cues: Cues) -> None:
        connectives, pointers, tails, ties, leaning, referring = (
            _one_of(cues.passages.get(name, ()))
            for name in ("connectives", "pointers", "tails", "ties", "leaning", "referring")
        )
        self._tail = re.compile(rf", (?:{tails})\b.*")
        self._tie = re.compile(rf"\b(?:{ties})\b", re.IGNORECASE)
        self._referring = re.compile(rf"\b(?:{referring})\b", re.IGNORECASE)
        self._leaning = re.compile(rf"(?:{leaning})\b", re.IGNORECASE)
        self._opening = re.compile(
            rf"(?:(?:{connectives})(?:, |、|(?<=that) |(?<=but) |(?<=and) )|[-•*] )+", re.IGNORECASE
        )
        self._aside = re.compile(rf", (?:{connectives}),(?= )")
        self._pointer = re.compile(
            rf" ?[(\[（](?:(?:{pointers})\b(?:(?<=see)|(?! [a-z]{{3}}))"
            r"[^()\[\]]{0,80}|[\s,;]*)[)\]）]| ?\[\d[\d, –-]*\]",
            re.IGNORECASE,
        )

    def trim(self, sentence: str, term: str) -> str:
        """Leave out what ties a sentence to its place: "However,", "(see Figure 2)"."""
        parts = sentence.split("`")
        parts[::2] = [self._aside.sub("", self._pointer.sub("", part)) for part in parts[::2]]
        text = "`".join(parts)
        if (tail := self._tail.search(text)) and term in (head := text[: tail.start()]):
            text = f"{head}." if head.count("(") == head.count(")") else text
        if len(text.split()) > LONG_SENTENCE:
            clauses = _CLAUSE_END.split(text)
            if len(clauses) > 1 and term in clauses[0] and len(clauses[0].split()) > 8:
                text = f"{clauses[0]}."
        opening = self._opening.match(text)
        if opening and term in (rest := text[opening.end() :]):
            first = rest.split(" ")[0]
            text = rest[0].upper() + rest[1:] if first.islower() else rest
        return re.sub(r"[:;,]$", ".", text)

    def is_tied(self, text: str) -> bool:
        """Tell whether it speaks of its own page or example, or is only an item of a list."""
        return bool(self._tie.search(text)) or not text.rstrip('”"’)').endswith((".", "。", "!"))

    def leans(self, text: str) -> bool:
        """Tell whether it needs the sentence before it: "This is called ..."."""
        return bool(self._leaning.match(text))

    def refers_back(self, text: str) -> bool:
        return self.leans(text) or bool(self._referring.search(text, 0, OPENING))
