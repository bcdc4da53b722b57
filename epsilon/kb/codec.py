"""Arrays and JSON values as compressed shards of bytes."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import zstandard

from epsilon.workers import in_threads

SHARD_BYTES = 1 << 20
"""Before compression. A shard is unpacked within the processor's cache, and shards in parallel."""
FEW_LOOKUPS = 2000
"""Beyond so many, it is quicker to cut all the lines apart."""
_PROBE = 2048


def compress(data: bytes | memoryview, level: int = 1) -> bytes:
    return zstandard.ZstdCompressor(level, write_checksum=True).compress(data)


def decompress(data: bytes) -> bytes:
    return zstandard.ZstdDecompressor().decompress(data)


class Lines(Sequence[str]):
    """Stored strings. A listing shows a few of a corpus's words, and need not wait for them all."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
        self._edges = np.concatenate([[-1], ends, [len(data)]])
        self._lookups = 0

    @cached_property
    def _all(self) -> list[str]:
        self._lookups = FEW_LOOKUPS
        return self._data.decode("utf-8", "surrogatepass").split("\n")

    def __len__(self) -> int:
        return len(self._edges) - 1

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __getitem__(self, place: Any) -> Any:
        if self._lookups >= FEW_LOOKUPS or isinstance(place, slice) or place < 0:
            return self._all[place]
        self._lookups += 1
        line = self._data[self._edges[place] + 1 : self._edges[place + 1]]
        return line.decode("utf-8", "surrogatepass")


def encode(value: Any) -> list[bytes]:
    """Return a header that says how to read the rest, then the shards."""
    if isinstance(value, np.ndarray):
        rising = value.dtype.kind in "iu" and value.itemsize > 1 and _rises(value)
        header: dict[str, Any] = {
            "dtype": value.dtype.str,
            "length": len(value),
            "differences": rising,
        }
        size = header["per shard"] = SHARD_BYTES // value.itemsize
        shards = [_pack(value[low : low + size], rising) for low in range(0, len(value), size)]
        return [json.dumps(header).encode(), *shards]
    lines = _as_lines(value)
    text = json.dumps(value, separators=(",", ":")) if lines is None else lines
    data = memoryview(text.encode("utf-8", "surrogatepass"))
    parts = (data[low : low + SHARD_BYTES] for low in range(0, len(data), SHARD_BYTES))
    return [json.dumps({"lines": lines is not None}).encode(), *map(compress, parts)]


def decode(shards: list[bytes]) -> Any:
    header, packed = json.loads(shards[0]), shards[1:]
    if "lines" in header:
        data = b"".join(map(decompress, packed))
        return Lines(data) if header["lines"] else json.loads(data)
    values, size = np.empty(header["length"], header["dtype"]), header["per shard"]
    parts = [values[low : low + size] for low in range(0, len(values), size)]
    jobs = list(zip(packed, parts, strict=True))
    in_threads(lambda job: _unpack(job[0], job[1], header["differences"]), jobs)
    return values


def _pack(values: np.ndarray, differences: bool) -> bytes:
    steps = np.diff(values, prepend=values.dtype.type(0)) if differences else values
    # High bytes are mostly alike, and compress far better side by side.
    planes = np.ascontiguousarray(steps).view(np.uint8).reshape(-1, values.itemsize).T
    return compress(planes.tobytes())


def _unpack(shard: bytes, values: np.ndarray, differences: bool) -> None:
    planes = np.frombuffer(decompress(shard), np.uint8).reshape(values.itemsize, len(values))
    interleaved = values.view(np.uint8).reshape(len(values), values.itemsize)
    for place, plane in enumerate(planes):
        interleaved[:, place] = plane
    if differences:
        np.cumsum(values, out=values)


def _rises(values: np.ndarray) -> bool:
    samples = values[:_PROBE], values[:: max(len(values) // _PROBE, 1)]
    return any(np.count_nonzero(s[1:] >= s[:-1]) > 0.9 * len(s) for s in samples)


def _as_lines(value: Any) -> str | None:
    if not (isinstance(value, list | Lines) and value and isinstance(value[0], str)):
        return None
    lines = "\n".join(value)
    return lines if lines.count("\n") == len(value) - 1 else None
