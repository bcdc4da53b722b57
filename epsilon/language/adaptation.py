"""Adapt a tagger to a domain.

Each function takes the adapted tagger so far as `adapted` (None for the shipped one). Those that
change it return a new one, as bytes that `Language.tag` accepts.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from zlib import crc32

import numpy as np

from epsilon.errors import EpsilonError
from epsilon.language.adapted import Condition, Rule, decode
from epsilon.language.base import Language
from epsilon.language.learning import Schedule, learn
from epsilon.language.model import SCALE
from epsilon.language.tagger import Tagger, Text, as_text
from epsilon.text.document import Document

Sentence = list[tuple[str, str]]
"""Pairs of form and tag."""

READABLE = range(5, 41)
"""Tokens in a sentence that is worth correcting and can be taken in at a glance."""
PROSE = 0.6
"""The share of words, at least, in a sentence that is not a table or a program."""
HELD_BACK = 0.2
CONTINUING = Schedule(
    epochs=8, batch=64, rate=0.1, second_rate=0.05, dropout=0.2, min_count=1, min_weight=1
)
MOST_RULES = 200
RULE_GAIN = 2
"""Errors that a rule must remove, net, so that one slip does not become a rule."""
_EXAMPLES = 3
_BATCH = 2_000_000
"""Characters tagged at a time, which bounds memory."""


@dataclass(frozen=True)
class Confusion:
    correct: str
    given: str
    count: int
    examples: tuple[str, ...]
    """The words most often confused in this way."""


@dataclass(frozen=True)
class Evaluation:
    tokens: int
    accuracy: float
    """From 0 to 1. All punctuation tags count as one."""
    confusions: tuple[Confusion, ...]
    """The commonest first."""


@dataclass(frozen=True)
class Description:
    language: str
    rules: tuple[str, ...]
    pins: dict[str, str]
    sentences: int
    """Trained on, over all rounds."""
    tokens: int
    features: int
    """How many features have weights that differ from the shipped model's."""


def least_sure(
    language: Language, documents: Sequence[Document], limit: int, adapted: bytes | None = None
) -> list[Sentence]:
    """Return distinct, readable sentences with their tags, the most doubtful first."""
    tagger = _tagger(language)
    untagged = [document for document in documents if document.given is None]
    batches = np.cumsum([len(document.text) for document in untagged]) // _BATCH
    best: dict[tuple[str, ...], tuple[float, Sentence]] = {}
    for low, high in pairwise([*np.unique(batches, return_index=True)[1], len(untagged)]):
        _, text = tagger.cut(untagged[low:high])
        tags, leads = tagger.predict(text, adapted)
        sizes = np.diff(text.sentences)
        # Expected errors, over the root of the length so as to favour neither extreme.
        doubts = np.add.reduceat(np.exp(-np.logaddexp(0, leads / SCALE)), text.sentences[:-1])
        doubts /= np.sqrt(sizes)
        is_word = np.array([form.isalpha() for form in text.forms], bool)[text.ids] & ~text.code
        prose = np.add.reduceat(is_word, text.sentences[:-1], dtype=int) >= PROSE * sizes
        readable = np.flatnonzero(prose & (sizes >= READABLE.start) & (sizes < READABLE.stop))
        taken: set[tuple[str, ...]] = set()
        for number in readable[np.argsort(-doubts[readable], kind="stable")].tolist():
            if len(taken) >= limit:
                break
            span = slice(text.sentences[number], text.sentences[number + 1])
            forms = [text.forms[form] for form in text.ids[span]]
            key = tuple(form.lower() for form in forms if form.isalpha())
            taken.add(key)
            sentence = list(zip(forms, (tagger.tags[tag] for tag in tags[span]), strict=True))
            best.setdefault(key, (-doubts[number], sentence))
    return [sentence for _, sentence in sorted(best.values())[: max(limit, 0)]]


def hold_back(
    sentences: Sequence[Sentence], share: float = HELD_BACK
) -> tuple[list[Sentence], list[Sentence]]:
    """Split sentences into those to train on and those to measure on.

    The split goes by each sentence's words, so copies stay together and order does not matter.
    """
    keys = [crc32(repr([form for form, _ in sentence]).encode()) for sentence in sentences]
    distinct = sorted(set(keys))
    held = set(distinct[: min(max(round(share * len(distinct)), 1), len(distinct) - 1)])
    return (
        [sentence for sentence, key in zip(sentences, keys, strict=True) if key not in held],
        [sentence for sentence, key in zip(sentences, keys, strict=True) if key in held],
    )


def train(language: Language, sentences: Sequence[Sentence], adapted: bytes | None = None) -> bytes:
    """Continue training from the current weights."""
    tagger = _tagger(language)
    text, gold = _read(tagger, sentences)
    current, model = tagger.adapt(adapted)
    layout, fixed = tagger.prepare(text, model)
    correct = tagger.coarse(np.array([tagger.tags.index(tag) for tag in gold]))
    change = learn(model, layout, correct, tagger.coarse(fixed), CONTINUING)
    return replace(
        current,
        weights=current.weights.plus(change),
        sentences=current.sentences + len(text.sentences) - 1,
        tokens=current.tokens + len(gold),
    ).encode()


def learn_rules(
    language: Language, sentences: Sequence[Sentence], adapted: bytes | None = None
) -> bytes:
    """Learn Brill rules that correct the current tagger's errors."""
    from nltk.tag.brill import Pos, fntbl37
    from nltk.tag.brill_trainer import BrillTaggerTrainer

    tagger = _tagger(language)
    text, gold = _read(tagger, sentences)
    given, gold = _compare(tagger, text, gold, adapted)
    forms = [text.forms[form] for form in text.ids.tolist()]

    def paired(tags: list[str]) -> list[Sentence]:
        pairs = zip(forms, tags, strict=True)
        return [list(islice(pairs, size)) for size in np.diff(text.sentences).tolist()]

    trainer = BrillTaggerTrainer(_Replay(paired(given)), fntbl37(), deterministic=True)
    rules = tuple(
        Rule(
            rule.original_tag,
            rule.replacement_tag,
            tuple(
                Condition(isinstance(feature, Pos), tuple(feature.positions), value)
                for feature, value in rule.encode_json_obj()["conditions"]
            ),
        )
        for rule in trainer.train(paired(gold), MOST_RULES, RULE_GAIN).rules()
    )
    current, _ = tagger.adapt(adapted)
    return replace(
        current,
        rules=current.rules + rules,
        sentences=current.sentences + len(text.sentences) - 1,
        tokens=current.tokens + len(gold),
    ).encode()


def pin(language: Language, word: str, tag: str | None, adapted: bytes | None = None) -> bytes:
    """Always give a word this tag; None takes a pin out. A lower-case word stands for any case."""
    tagger = _tagger(language)
    current, _ = tagger.adapt(adapted)
    pins = dict(current.pins)
    if tag is None:
        if pins.pop(word, None) is None:
            raise EpsilonError(f"{word!r} is not pinned.", f"Pinned: {', '.join(pins) or 'none'}.")
    elif word.split() != [word]:
        raise EpsilonError(f"{word!r} is not one word.", "Pin each word by itself.")
    else:
        pins[word] = _checked(tagger, word, tag)
    return replace(current, pins=pins).encode()


def evaluate(
    language: Language, sentences: Sequence[Sentence], adapted: bytes | None = None
) -> Evaluation:
    """Tag sentences afresh, and compare with the tags that they came with."""
    tagger = _tagger(language)
    text, gold = _read(tagger, sentences)
    given, gold = _compare(tagger, text, gold, adapted)
    errors: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for form, correct, tag in zip(text.ids.tolist(), gold, given, strict=True):
        if tag != correct:
            errors[correct, tag][text.forms[form]] += 1
    confusions = [
        Confusion(*pair, words.total(), tuple(word for word, _ in words.most_common(_EXAMPLES)))
        for pair, words in sorted(errors.items(), key=lambda item: (-item[1].total(), item[0]))
    ]
    wrong = sum(confusion.count for confusion in confusions)
    return Evaluation(len(gold), 1 - wrong / len(gold), tuple(confusions))


def describe(adapted: bytes) -> Description:
    found = decode(adapted)
    return Description(
        found.language,
        tuple(map(str, found.rules)),
        dict(found.pins),
        found.sentences,
        found.tokens,
        len(found.weights.keys),
    )


class _Replay:
    """Hands NLTK's trainer the sentences that were tagged in one batch, one at a time."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self._tagged = {tuple(form for form, _ in sentence): sentence for sentence in sentences}

    def tag(self, forms: Sequence[str]) -> Sentence:
        return self._tagged[tuple(forms)]


def _tagger(language: Language) -> Tagger:
    if language.tagger is None:
        raise EpsilonError(
            f"Epsilon has no tagger of its own for {language.name}, so there is none to adapt.",
            "The English and Spanish taggers adapt. For others, add tagged CoNLL-U files.",
        )
    return language.tagger


def _checked(tagger: Tagger, form: str, tag: str) -> str:
    known = tagger.aliases.get(tag, tag)
    if known not in tagger.tags:
        raise EpsilonError(
            f"{form!r} has the unknown tag {tag!r}.", f"Choose from {' '.join(tagger.tags)}"
        )
    return known


def _read(tagger: Tagger, sentences: Sequence[Sentence]) -> tuple[Text, list[str]]:
    gold = [_checked(tagger, form, tag) for sentence in sentences for form, tag in sentence]
    if not gold:
        raise EpsilonError("There are no tagged sentences.", "Give at least one.")
    return as_text([[form for form, _ in sentence] for sentence in sentences if sentence]), gold


def _compare(
    tagger: Tagger, text: Text, gold: list[str], adapted: bytes | None
) -> tuple[list[str], list[str]]:
    """Return the tagger's tags and the correct ones. Any punctuation tag is right for another."""
    given = [tagger.tags[tag] for tag in tagger.predict(text, adapted)[0].tolist()]
    symbols = set(tagger.symbol_tags)
    return given, [a if {a, b} <= symbols else b for a, b in zip(given, gold, strict=True)]
