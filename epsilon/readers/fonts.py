"""Telling code by its typeface, in formats that have no markup for it."""

import re
from functools import lru_cache

_MONOSPACED = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|code|cm[a-z]{0,2}tt|sftt|txtt|nimbusmon",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def is_monospaced(font_name: str) -> bool:
    return bool(_MONOSPACED.search(font_name.lower().replace("unicode", "")))
