"""What the teacher and the shipped parser share in training: targets, batches and the loss."""

from collections.abc import Iterator, Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from trees import Tree

from epsilon.text.syntax import KINDS, PARTS, RELATIONS

UNLABELLED = -100
"""The target that PyTorch's losses pass over."""
SIDE_TASKS = 0.5
"""The weight of parts of speech and kinds in the loss, beside heads and relations."""
_NUMBERS = [{name: n for n, name in enumerate(names)} for names in (RELATIONS, PARTS, KINDS)]


def targets(tree: Tree) -> Tensor:
    """Return each word's head, relation, part of speech and kind. The root is its own head."""
    relations, parts, kinds = _NUMBERS
    return torch.tensor(
        [
            (
                w.head - 1 if w.head else at,
                relations[w.relation],
                parts[w.part],
                kinds[w.kind] if w.kind else UNLABELLED,
            )
            for at, w in enumerate(tree)
        ]
    )


def padded(rows: Sequence[Tensor], filler: int = UNLABELLED) -> Tensor:
    return pad_sequence(list(rows), batch_first=True, padding_value=filler)


def batches(
    sizes: Sequence[int], budget: int, random: Random, exact: bool = False
) -> Iterator[list[int]]:
    """Yield the numbers of sentences of like or `exact` size, about `budget` tokens at a time."""
    found: list[list[int]] = [[]]
    for number in sorted(range(len(sizes)), key=lambda n: sizes[n] + random.random()):
        last = found[-1]
        full = (len(last) + 1) * sizes[number] > budget
        if last and (full or (exact and sizes[last[0]] != sizes[number])):
            found.append([])
        found[-1].append(number)
    random.shuffle(found)
    yield from found


def loss(scores: Sequence[Tensor], wanted: Tensor) -> Tensor:
    """Sum the cross-entropies of heads, relations, parts of speech and kinds, per word."""
    losses = [
        cross_entropy(score.float().flatten(0, 1), wanted[..., task].flatten(), reduction="sum")
        for task, score in enumerate(scores)
    ]
    return (sum(losses[:2]) + SIDE_TASKS * sum(losses[2:])) / (wanted[..., 0] >= 0).sum()


def at_heads(vectors: Tensor, heads: Tensor) -> Tensor:
    return vectors.gather(1, heads.clamp(min=0)[..., None].expand(-1, -1, vectors.shape[-1]))


def distances(length: int, reach: int) -> Tensor:
    """Return, per word and head, the place of their distance in a table of `2 * reach + 1`."""
    places = torch.arange(length)
    return (places[None, :] - places[:, None]).clamp(-reach, reach) + reach
