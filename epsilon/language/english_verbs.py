"""The lemmas of English verbs. The dictionary will not do: it has "playe" for "playing"."""

import re
from functools import lru_cache

from epsilon.language import reference
from epsilon.language.word_lists import WordLists

_LISTS = WordLists("en", "stems")
_IRREGULAR = {form: row[0] for row in _LISTS.rows("irregular_verbs") for form in row[1:]}
_ALSO_PRESENT = _LISTS["also_present"]
_PREFIX = re.compile("(fore|mis|out|over|re|under|un|up|with)(.{3,}[^gs])")
_ENDING = re.compile("(.*[aeiouy].*?)(ing|(?<!e)ed|(?<=ee)d)|(.+[^su'])(s)")
_WOULD_DOUBLE = re.compile("(?:qu|[^aeiouy])*[aeiouy][^aeiouwxy]")
"""A root like "hop" gives "hopped", so "hoped" is none of its forms."""
_SILENT_E = re.compile(
    "(?:[^o]at|[^s]s|[^z]z|[cuv]|[^aeiou](?:[aeiou]d|[iu][blnr]|ut|am|ag)|[^aeioulrw]l|[dr]g|ang)$"
)
"""How the root of a rare verb ends if an "e" fell from it: "serializ", "transcod"."""
_DOUBLED = re.compile(r"([^aeiouflsz])\1$")


@lru_cache(1 << 16)
def verb_lemma(form: str, tag: str) -> str:
    """Return the lemma of a form in small letters that is used as a verb.

    >>> [verb_lemma(form, "VBG") for form in ("playing", "hoping", "hopping", "tokenizing")]
    ['play', 'hope', 'hop', 'tokenize']
    >>> verb_lemma("found", "VBD"), verb_lemma("found", "VB"), verb_lemma("re-ran", "VBD")
    ('find', 'found', 're-run')
    """
    start, hyphen, last = form.rpartition("-")
    if tag in ("VB", "VBP") and (last in _ALSO_PRESENT or last not in _IRREGULAR):
        return form
    if last in _IRREGULAR:
        return start + hyphen + _IRREGULAR[last]
    if (prefixed := _PREFIX.fullmatch(last)) and prefixed[2] in _IRREGULAR.keys() - _ALSO_PRESENT:
        return start + hyphen + prefixed[1] + _IRREGULAR[prefixed[2]]
    if not (inflected := _ENDING.fullmatch(last)):
        return form
    ranks = reference.common_words("en")
    bases = _bases(*filter(None, inflected.groups()))
    return start + hyphen + min(bases, key=lambda base: ranks.get(base, len(ranks)))


def _bases(root: str, ending: str) -> list[str]:
    """Return the lemmas that a regular form may have, the likeliest for a rare word first."""
    if ending == "d":
        return [root + "d" if root + "d" in _LISTS["verbs_in_eed"] else root]
    if ending == "s":
        if root.endswith("ie") and len(root) > 3:
            return [root[:-2] + "y"]
        return [root[:-1], root] if re.search("(?:ss|x|zz|[cs]h|o|[^o]us)e$", root) else [root]
    if ending == "ed" and root.endswith("i"):
        return [root[:-1] + "y" if len(root) > 2 else root + "e"]
    if root.endswith("y") and len(root) > 2:
        return [root]
    if _WOULD_DOUBLE.fullmatch(root) or root.endswith(("ath", "ais", "eas")):
        return [root + "e"]
    if root[-1:] == root[-2:-1] and len(root) > 3 and root[-1] not in "aeiousz":
        return [root[:-1], root] if _DOUBLED.search(root) else [root, root[:-1]][: len(root) - 3]
    return [root + "e", root] if _SILENT_E.search(root) else [root, root + "e"]
