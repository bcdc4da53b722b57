"""Arrays and JSON values as compressed shards of bytes."""

import json
from typing import Any

import numpy as np
import zstandard

SHARD_BYTES = 64 << 20
"""Before compression: far below SQLite's limit of 1 GB on a value."""
_PROBE = 2048


def compress(data: bytes | memoryview, level: int = 1) -> bytes:
    return zstandard.ZstdCompressor(level, write_checksum=True).compress(data)


def decompress(data: bytes) -> bytes:
    return zstandard.ZstdDecompressor().decompress(data)


def encode(value: Any) -> list[bytes]:
    """Return a header that says how to read the rest, then the shards."""
    if isinstance(value, np.ndarray):
        probe = value[:: max(len(value) // _PROBE, 1)]
        head = value[:_PROBE]
        rising = value.dtype.kind in "iu" and value.itemsize > 1 and _rises(probe, head)
        steps = np.diff(value, prepend=value.dtype.type(0)) if rising else value
        header: dict[str, Any] = {"dtype": value.dtype.str, "differences": bool(rising)}
        # High bytes are mostly alike, and compress far better side by side.
        planes = np.ascontiguousarray(steps).view(np.uint8).reshape(-1, value.itemsize).T
        data = np.ascontiguousarray(planes).reshape(-1).data
    elif (lines := _as_lines(value)) is not None:
        header, data = {"lines": True}, memoryview(lines.encode("utf-8", "surrogatepass"))
    else:
        header, data = {}, memoryview(json.dumps(value, separators=(",", ":")).encode())
    shards = (data[low : low + SHARD_BYTES] for low in range(0, len(data), SHARD_BYTES))
    return [json.dumps(header).encode(), *map(compress, shards)]


def decode(shards: list[bytes]) -> Any:
    header = json.loads(shards[0])
    data = b"".join(map(decompress, shards[1:]))
    if "lines" in header:
        return data.decode("utf-8", "surrogatepass").split("\n")
    if "dtype" not in header:
        return json.loads(data)
    dtype = np.dtype(header["dtype"])
    planes = np.frombuffer(data, np.uint8).reshape(dtype.itemsize, -1)
    interleaved = np.empty(planes.shape[::-1], np.uint8)
    for place, plane in enumerate(planes):
        interleaved[:, place] = plane
    values = interleaved.reshape(-1).view(dtype)
    return np.cumsum(values, out=values) if header["differences"] else values


def _rises(*samples: np.ndarray) -> bool:
    return any(np.count_nonzero(s[1:] >= s[:-1]) > 0.9 * len(s) for s in samples)


def _as_lines(value: Any) -> str | None:
    if not (isinstance(value, list) and value and isinstance(value[0], str)):
        return None
    lines = "\n".join(value)
    return lines if lines.count("\n") == len(value) - 1 else None
