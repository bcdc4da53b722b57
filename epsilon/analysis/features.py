"""What the parser knows of a word: the tagger's evidence on it, and its tag."""

import numpy as np

from epsilon.language.english import TAGGER
from epsilon.language.features import mix
from epsilon.language.tagger import Text
from epsilon.text.types import Ints, Keys

TRAITS = ("part", "suffix2", "suffix3", "prefix2", "shape", "paradigm", "hint0", "hint1", "hint2")
"""Of those that `lay_out` gives. The first is the word itself, or what follows its last hyphen."""


def word_features(text: Text, tags: Ints) -> tuple[Ints, Keys]:
    """Return a row number for each token, and in each row the keys of its traits and its tag."""
    layout, _ = TAGGER.prepare(text, TAGGER.model)
    pairs = layout.row[layout.places].astype(np.int64) * len(TAGGER.tags) + tags
    distinct, rows = np.unique(pairs, return_inverse=True)
    units, own_tags = np.divmod(distinct, len(TAGGER.tags))
    keys = [mix(name, layout.traits[name][units]) for name in TRAITS]
    return rows, np.stack([*keys, mix("tag", own_tags)], axis=1)
