"""reStructuredText's inline markup."""

import re

from epsilon.readers.prose import BREAK, CLOSE, OPEN, code

_PROSE_ROLES = re.compile("term|dfn|emphasis|strong|abbr|guilabel|menuselection|title.*|t|su[bp].*")
_LINK_ROLES = frozenset({"ref", "doc", "numref", "download", "any", "cite", "cspan", "rspan"})
"""Their target is a label that the reader never sees."""
_NUMBERED_ROLES = frozenset({"pep", "rfc"})

# Each branch starts with a literal, which lets the engine skip ahead, and ends at its own mark or
# a bound, which keeps the time linear.
_INLINE = re.compile(
    rf"""
      ``(?P<literal>(?:[^`{BREAK}]|`(?!`)){{1,400}}+`?)``(?!`)
    | ``(?P<short>[^`{BREAK}]++)``
    | :(?P<role>[a-zA-Z][\w:+.-]{{0,40}}):`(?P<content>[^`{BREAK}]++)`
    | `(?<![\w`]`)(?P<quoted>[^`\s{BREAK}][^`{BREAK}]*+)`(?P<link>__?)?
    | \*(?<![\w*]\*)(?P<double>\*)?
        (?P<emphasis>[^*\s{BREAK}][^*{BREAK}]*+)(?<!\s)\*(?(double)\*)(?!\w)
    | \|(?<![\w|]\|)[\w-][\w -]{{0,40}}+(?<!\ )\|_{{0,2}}(?!\w)
    | \[(?:\#[\w-]{{0,40}}|\*|[\w.-]{{1,40}})\]_(?!\w)
    | _(?<=[^\W_]_)(?![^\s.,;:)])(?P<reference>)
    | \\(?P<escaped>[^{BREAK}])
    """,
    re.VERBOSE,
)
_WORD_BEFORE = re.compile(r"(?:^|[^\w])[^\W_]+$")


def strip_inline(text: str) -> str:
    return _INLINE.sub(_replace, text)


def _replace(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "literal" | "short" as group:
            return OPEN + found[group] + CLOSE
        case "content":
            return _role(found["role"].rpartition(":")[2], found["content"])
        case "emphasis":
            return strip_inline(found["emphasis"])
        case "quoted":
            return code(found["quoted"])
        case "link":
            title, rest = _split_target(found["quoted"])
            return title + rest
        case "escaped":
            return found["escaped"].strip(" ")
        case "reference":
            # "Python_" is a link, but "PM_SUSPEND_" is a prefix.
            before = found.string[max(found.start() - 40, 0) : found.start()]
            return "" if _WORD_BEFORE.search(before) else "_"
    return ""


def _split_target(content: str) -> tuple[str, str]:
    """Return the title of "title <target>", and the line ends that go with the target."""
    if not content.endswith(">") or "<" not in content:
        return content, ""
    title = content.rpartition("<")[0].rstrip()
    return title, "\n" * content.count("\n", len(title))


def _role(role: str, content: str) -> str:
    title, rest = _split_target(content)
    if role in _LINK_ROLES:
        return title + rest if title != content else "\n" * content.count("\n")
    if role in _NUMBERED_ROLES:
        return (title if title != content else f"{role.upper()} {title.partition('#')[0]}") + rest
    if _PROSE_ROLES.fullmatch(role) or (title != content and " " in title):
        return title + rest
    if title.startswith("~"):
        return (
            code(title[1:].rpartition(".")[2])
            + "\n" * content.count("\n", 0, title.rfind(".") + 1)
            + rest
        )
    return code(title.lstrip("!")) + rest
