"""From documents to tagged tokens, for languages that put spaces between words."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np

from epsilon.errors import EpsilonError
from epsilon.language.adapted import Adapted, apply_rules, decode
from epsilon.language.cutting import RULES_VERSION, Cut, Numbering, cut
from epsilon.language.features import CODE_LOOK, Layout, lay_out, word_keys
from epsilon.language.given import tag_or_take, take
from epsilon.language.mending import mend
from epsilon.language.model import Model, Table
from epsilon.language.scoring import predict
from epsilon.language.sentences import sentence_starts
from epsilon.language.shapes import is_address, is_code, is_symbol
from epsilon.text.document import UNTAGGED, Document
from epsilon.text.tokens import Tokens
from epsilon.text.types import Ints, Mask

MODELS = Path(__file__).parent / "models"
_ZIP_DIRECTORY = 512
"""Bytes that hold a model file's list of arrays."""


@dataclass(frozen=True)
class Text:
    """Tokens in sentences, ready to tag."""

    forms: list[str]
    ids: Ints
    sentences: Ints
    code: Mask
    """Per token, whether it is marked as inline code."""


@dataclass(frozen=True)
class Tagger:
    """A shipped model, with its language's rules for cutting text."""

    code: str
    pattern: str
    """From `token_pattern`."""
    coordinators: frozenset[str]
    """Words after which a hyphen is left hanging on purpose: "pre- and post-"."""
    dangling: frozenset[str]
    """Tokens after which a line end cannot end a sentence."""
    noun_tag: str
    address_tag: str
    symbol_tags: tuple[str, ...]
    """The tags of punctuation. The model knows only the first, which stands for them all."""
    symbol_tag: Callable[[str], str | None]
    """The tag of a form without letters or digits, or None if the context decides."""
    aliases: Mapping[str, str]
    """What other treebanks' tags are called here."""

    @property
    def path(self) -> Path:
        return MODELS / f"{self.code}.npz"

    @property
    def identity(self) -> str:
        """Name the rules and the model. A zip file ends with the checksums of what it holds."""
        if not self.path.exists():
            return f"{self.code}-untrained"
        with self.path.open("rb") as file:
            file.seek(-_ZIP_DIRECTORY, 2)
            checksum = crc32(file.read() + self.pattern.encode())
        return f"{self.code}-{RULES_VERSION}-{checksum:08x}"

    @cached_property
    def model(self) -> Model:
        return Model.load(self.path)

    @cached_property
    def tags(self) -> tuple[str, ...]:
        """Every tag that this tagger gives, in the order that numbers them."""
        return tuple(dict.fromkeys([*self.model.tags, *self.symbol_tags, self.address_tag]))

    def using(self, model: Model) -> "Tagger":
        """Return this tagger with a model other than the shipped one."""
        tagger = replace(self)
        vars(tagger)["model"] = model
        return tagger

    def adapt(self, adapted: bytes | None) -> tuple[Adapted, Model]:
        """Return what has been learnt of a domain, and the model with that added."""
        model = self.model
        if adapted is None:
            return Adapted(self.code, model.tags, Table.empty(len(model.tags))), model
        found = decode(adapted)
        if (found.language, found.tags) != (self.code, model.tags):
            raise EpsilonError(
                f"The tagger was adapted from another model ({found.language}) than {self.code}'s.",
                "Train it again.",
            )
        return found, _with_weights(model, adapted)

    def tag(self, documents: Sequence[Document], adapted: bytes | None = None) -> Tokens:
        documents = [self._with_tags(document, adapted) for document in documents]
        return tag_or_take(documents, lambda untagged: self._tag(untagged, adapted))

    def cut(self, documents: Sequence[Document]) -> tuple[Cut, Text]:
        tokens = mend(cut(documents, re.compile(self.pattern)), self._known, self.coordinators)
        flowing = np.array([document.flowing for document in documents], bool)
        sentences = sentence_starts(tokens, self.dangling, flowing)
        return tokens, Text(tokens.forms, tokens.ids, sentences, tokens.code)

    def prepare(self, text: Text, model: Model) -> tuple[Layout, Ints]:
        """Return a text's features, and per token the tag that its spelling settles, or -1."""
        numbers = {tag: number for number, tag in enumerate(self.tags)}
        settled = np.full(len(text.forms), -1, np.int16)
        is_word = np.ones(len(text.forms), bool)
        for number, form in enumerate(text.forms):
            if form.isalnum():
                continue
            if is_symbol(form):
                settled[number] = numbers.get(self.symbol_tag(form) or "", -1)
            elif is_code(form):
                is_word[number] = False
                settled[number] = numbers[self.address_tag if is_address(form) else self.noun_tag]
        looks = [form for form, kept in zip(text.forms, is_word.tolist(), strict=True) if kept]
        is_code_token = text.code | ~is_word[text.ids]
        ids = np.where(is_code_token, len(looks), (np.cumsum(is_word) - 1)[text.ids])
        fixed = np.where(text.code, numbers[self.noun_tag], settled[text.ids])
        return lay_out([*looks, CODE_LOOK], ids, text.sentences, model.lexicon), fixed

    def coarse(self, tags: Ints) -> Ints:
        """Return tags as the model has them: one for all punctuation, and addresses as nouns."""
        known = self.model.tags
        stand_in = dict.fromkeys(self.symbol_tags, self.symbol_tags[0])
        stand_in[self.address_tag] = self.noun_tag
        numbers = [known.index(stand_in.get(tag, tag)) for tag in self.tags]
        return np.array([*numbers, -1], np.int16).take(tags)

    def predict(self, text: Text, adapted: bytes | None = None) -> tuple[Ints, Ints]:
        """Return each token's place in `tags`, and that tag's lead over the next best."""
        learnt, model = self.adapt(adapted)
        layout, fixed = self.prepare(text, model)
        pinned = learnt.pinned(text.forms, self.tags)[text.ids]
        fixed = np.where(pinned < 0, fixed, pinned)
        tags, leads = predict(model, layout, self.coarse(fixed))
        tags = np.where(fixed < 0, tags, fixed)
        apply_rules(learnt.rules, tags, self.tags, text.forms, text.ids, text.sentences)
        return np.where((pinned < 0) & ~text.code, tags, fixed), leads

    def _with_tags(self, document: Document, adapted: bytes | None) -> Document:
        """Tag a document that arrived cut into tokens, but without tags."""
        given = document.given
        if given is None or set(given.tags) != {UNTAGGED}:
            return document
        cut = take(document.text, given)
        text = Text(cut.forms, cut.words, cut.sentences, np.zeros(len(cut.words), bool))
        tags = tuple(map(self.tags.__getitem__, self.predict(text, adapted)[0].tolist()))
        return replace(document, given=replace(given, tags=tags))

    def _known(self, words: Sequence[str]) -> Mask:
        known: Mask = self.model.lexicon.get(word_keys(words))[:, 0] > 0
        return known

    def _tag(self, documents: Sequence[Document], adapted: bytes | None) -> Tokens:
        tokens, text = self.cut(documents)
        tags, _ = self.predict(text, adapted)
        names = self.tags
        pairs = text.ids.astype(np.int64) * len(names) + tags
        used = np.zeros(len(text.forms) * len(names), bool)
        used[pairs] = True
        distinct = np.flatnonzero(used)
        numbers = np.zeros(len(used), np.int32)
        numbers[distinct] = np.arange(len(distinct))
        edges = tokens.documents()
        origins = np.repeat(tokens.origins[:-1], np.diff(edges)).astype(np.int32)
        return Tokens(
            [text.forms[form] for form in (distinct // len(names)).tolist()],
            [names[tag] for tag in (distinct % len(names)).tolist()],
            numbers[pairs],
            tokens.starts - origins,
            tokens.ends - origins,
            text.sentences,
            edges.astype(np.int32),
        )


@lru_cache(maxsize=1)
def _with_weights(model: Model, adapted: bytes) -> Model:
    """Add adapted weights once, rather than for every batch."""
    return replace(model, weights=model.weights.plus(decode(adapted).weights))


def as_text(sentences: Sequence[Sequence[str]]) -> Text:
    """Return sentences that are cut already, none of them empty, as a text."""
    forms = Numbering()
    ids = forms.number(" ".join(form.split()) or "_" for sentence in sentences for form in sentence)
    edges = np.cumsum([0, *map(len, sentences)])
    return Text(list(forms), ids, edges, np.zeros(len(ids), bool))
