"""From documents to tagged tokens, for languages that put spaces between words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from epsilon.language.cutting import Cut, Numbering, cut
from epsilon.language.features import CODE_LOOK, Layout, lay_out, word_keys
from epsilon.language.given import tag_or_take
from epsilon.language.mending import mend
from epsilon.language.model import Model
from epsilon.language.scoring import predict
from epsilon.language.sentences import sentence_starts
from epsilon.language.shapes import is_code, is_symbol
from epsilon.text.document import Document
from epsilon.text.tokens import Tokens
from epsilon.text.types import Ints, Mask

MODELS = Path(__file__).parent / "models"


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
    symbol_tags: tuple[str, ...]
    """The tags of punctuation. The model knows only the first, which stands for them all."""
    symbol_tag: Callable[[str], str | None]
    """The tag of a form without letters or digits, or None if the context decides."""

    @cached_property
    def model(self) -> Model:
        return Model.load(MODELS / f"{self.code}.npz")

    def tag(self, documents: Sequence[Document], adapted: bytes | None = None) -> Tokens:
        return tag_or_take(documents, self._tag)

    def cut(self, documents: Sequence[Document]) -> tuple[Cut, Text]:
        tokens = mend(cut(documents, re.compile(self.pattern)), self._known, self.coordinators)
        sentences = sentence_starts(tokens, self.dangling)
        return tokens, Text(tokens.forms, tokens.ids, sentences, tokens.code)

    def tag_names(self, model: Model) -> tuple[str, ...]:
        """Return every tag that this tagger gives, in the order that numbers them."""
        return model.tags + self.symbol_tags[1:]

    def prepare(self, text: Text, model: Model) -> tuple[Layout, Ints]:
        """Return a text's features, and per token the tag that its spelling settles, or -1."""
        numbers = {tag: number for number, tag in enumerate(self.tag_names(model))}
        settled = np.full(len(text.forms) + 1, -1, np.int16)
        is_word = np.ones(len(text.forms), bool)
        for number, form in enumerate(text.forms):
            if form.isalnum():
                continue
            if is_symbol(form):
                settled[number] = numbers.get(self.symbol_tag(form) or "", -1)
            elif is_code(form):
                is_word[number] = False
        looks = [form for form, kept in zip(text.forms, is_word.tolist(), strict=True) if kept]
        is_code_token = text.code | ~is_word[text.ids]
        ids = np.where(is_code_token, len(looks), (np.cumsum(is_word) - 1)[text.ids])
        fixed = np.where(is_code_token, numbers[self.noun_tag], settled[text.ids])
        return lay_out([*looks, CODE_LOOK], ids, text.sentences, model.lexicon), fixed

    def merge_symbols(self, tags: Ints, model: Model) -> Ints:
        """Return tags as the model numbers them, with one for all punctuation."""
        return np.where(tags >= len(model.tags), model.tags.index(self.symbol_tags[0]), tags)

    def predict(self, text: Text, model: Model) -> tuple[Ints, Ints]:
        """Return each token's place in `tag_names`, and that tag's lead over the next best."""
        layout, fixed = self.prepare(text, model)
        tags, leads = predict(model, layout, self.merge_symbols(fixed, model))
        return np.where(fixed < 0, tags, fixed), leads

    def _known(self, words: Sequence[str]) -> Mask:
        known: Mask = self.model.lexicon.get(word_keys(words)) > 0
        return known

    def _tag(self, documents: Sequence[Document]) -> Tokens:
        tokens, text = self.cut(documents)
        tags, _ = self.predict(text, self.model)
        names = self.tag_names(self.model)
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


def as_text(sentences: Sequence[Sequence[str]]) -> Text:
    """Return sentences that are cut already, none of them empty, as a text."""
    forms = Numbering()
    ids = forms.number(" ".join(form.split()) or "_" for sentence in sentences for form in sentence)
    edges = np.cumsum([0, *map(len, sentences)])
    return Text(list(forms), ids, edges, np.zeros(len(ids), bool))
