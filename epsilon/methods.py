"""Names for methods and their inputs, by which a stored result is known to be current."""

import hashlib
import json
from importlib.resources.abc import Traversable
from typing import Any
from zlib import crc32


def fingerprint(value: Any) -> str:
    """Return a short digest of a JSON value."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def checksum(*files: Traversable) -> str:
    """Name models and word lists by what they hold, whatever line ends a checkout gave them."""
    data = b"".join(file.read_bytes().replace(b"\r", b"") for file in files)
    return f"{crc32(data):08x}"
