"""From scores for every head to one tree for each sentence."""

import numpy as np

from epsilon.text.syntax import tops
from epsilon.text.types import Floats, Ints

BARRED = np.float32(-1e9)


def best_trees(scores: Floats, lengths: Ints) -> Ints:
    """Return each token's head, by sentence and place. Scores that no tree may use are barred.

    The root is the token that gains most by it. Every other takes its best head, and each cycle is
    then broken where that loses least. Places past a sentence's end hang from its root.

    >>> scores = np.array([[[5, 0, 0], [3, 0, 4], [0, 4, 0]]], np.float32)
    >>> best_trees(scores, np.array([3])).tolist()
    [[0, 0, 1]]
    """
    count, longest, _ = scores.shape
    places, sentences = np.arange(longest), np.arange(count)
    padding = places >= lengths[:, None]
    scores.transpose(0, 2, 1)[padding] = BARRED
    as_root = scores[:, places, places]
    scores[:, places, places] = BARRED
    heads: Ints = scores.argmax(axis=2)
    gains = as_root - np.take_along_axis(scores, heads[..., None], 2)[..., 0]
    roots = np.where(padding, -np.inf, gains).argmax(axis=1)
    heads = np.where(padding, roots[:, None], heads)
    heads[sentences, roots] = roots
    while len(sentences):
        sentences = _break_a_cycle(scores, heads, roots, sentences)
    return heads


def _break_a_cycle(scores: Floats, heads: Ints, roots: Ints, sentences: Ints) -> Ints:
    """Hang one cycle of each sentence from what reaches its root, and return those that had one."""
    longest = heads.shape[1]
    firsts = np.arange(len(sentences))[:, None] * longest
    ends = tops((heads[sentences] + firsts).ravel(), longest).reshape(-1, longest) - firsts
    rooted = ends == roots[sentences, None]
    faulty = ~rooted.all(axis=1)
    mended: Ints = sentences[faulty]
    ends, rooted = ends[faulty], rooted[faulty]
    rows = np.arange(len(mended))
    circling = np.zeros(rooted.shape, bool)
    circling[rows[:, None], ends] = ~rooted
    own = scores[mended]
    gains = own - np.take_along_axis(own, heads[mended, :, None], 2)
    gains[~(circling[:, :, None] & rooted[:, None, :])] = -np.inf
    tokens, new = np.divmod(gains.reshape(len(rows), longest**2).argmax(axis=1), longest)
    heads[mended, tokens] = new
    return mended
