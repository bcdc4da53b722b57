"""Arrays and JSON values as shards of compressed bytes, as formats 0001 and 0002 store them."""

import hashlib
import json
from typing import Any

import numpy as np
import zstandard
from sqlalchemy import Connection

SHARD_BYTES = 1 << 20


def read(connection: Connection, digest: str) -> Any:
    query = "SELECT data FROM blobs WHERE digest = ? ORDER BY shard"
    first, *rest = connection.exec_driver_sql(query, (digest,)).scalars()
    header, shards = json.loads(first), map(zstandard.decompress, rest)
    if "lines" in header:
        text = b"".join(shards).decode("utf-8", "surrogatepass")
        return text.split("\n") if header["lines"] else json.loads(text)
    dtype = np.dtype(header["dtype"])
    parts = [np.zeros(0, dtype)]
    for shard in shards:
        planes = np.frombuffer(shard, np.uint8).reshape(dtype.itemsize, -1)
        values = np.frombuffer(planes.T.tobytes(), dtype)
        parts.append(np.cumsum(values, dtype=dtype) if header["differences"] else values)
    return np.concatenate(parts).reshape(header["length"])


def write(connection: Connection, value: np.ndarray | list[str]) -> str:
    """Store a value unless it is there already, and return its digest."""
    header: dict[str, Any] = {"lines": False}
    if isinstance(value, np.ndarray):
        size = SHARD_BYTES // value.itemsize
        header = {"dtype": value.dtype.str, "length": len(value), "differences": False}
        header["per shard"] = size
        cells = np.ascontiguousarray(value).view(np.uint8).reshape(-1, value.itemsize)
        parts = [cells[low : low + size].T.tobytes() for low in range(0, len(value), size)]
    else:
        parts = [json.dumps(value).encode()]
    compressor = zstandard.ZstdCompressor(1, write_checksum=True)
    shards = [json.dumps(header).encode(), *map(compressor.compress, parts)]
    digest = hashlib.sha256(b"".join(shards)).hexdigest()[:32]
    rows = [(digest, *shard) for shard in enumerate(shards)]
    connection.exec_driver_sql("INSERT OR IGNORE INTO blobs VALUES (?, ?, ?)", rows)
    return digest
