"""What Sphinx's directives and roles mean for prose, in reStructuredText and in MyST."""

import re

from epsilon.readers.file import Reason
from epsilon.readers.prose import code, marked
from epsilon.text.document import Mark


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_CODE = _names(
    "code code-block code-cell sourcecode parsed-literal literalinclude include raw doctest"
    " testcode testsetup testcleanup testoutput productionlist ipython jupyter-execute prompt"
    " console kernel-include"
)
_PICTURES = _names("image graphviz digraph graph uml mermaid plot kernel-render")
NOT_PROSE = (
    dict.fromkeys(_CODE, Reason.CODE)
    | dict.fromkeys(_PICTURES, Reason.PICTURES)
    | dict.fromkeys(_names("toctree contents autosummary"), Reason.NAVIGATION)
    | dict.fromkeys(_names("index meta tabularcolumns role highlight"), Reason.METADATA)
    | {"math": Reason.FORMULAS}
)
STARTS_WITH_PROSE = _names(
    "note warning tip hint important caution danger attention error admonition seealso todo topic"
    " sidebar rubric centered epigraph highlights pull-quote compound impl-detail line-block table"
    " list-table flat-table csv-table glossary hlist tab tab-item tabs dropdown card grid-item-card"
    " availability"
)
"""What follows the name of any other directive is a signature, a file or a setting."""
_VERSIONED = {"deprecated-removed": 2} | dict.fromkeys(
    _names("versionadded versionchanged versionremoved deprecated"), 1
)
"""How many version numbers stand before the prose."""

_PROSE_ROLES = re.compile("term|abbr|title.*|t|su[bp].*")
_MARKING_ROLES = {"dfn": Mark.TERM, "emphasis": Mark.ITALIC, "strong": Mark.BOLD}
_LINK_ROLES = frozenset({"ref", "doc", "numref", "download", "any", "cite"})
"""Their target is a label. With no title, it stands in the sentence as one token."""
_NUMBERED_ROLES = frozenset({"pep", "rfc"})


def prose_of_argument(name: str, argument: str) -> str | None:
    """Return the prose on a directive's own line, or None if that line is not for prose."""
    if name in _VERSIONED:
        return "".join(argument.split(None, _VERSIONED[name])[_VERSIONED[name] :])
    return argument if name in STARTS_WITH_PROSE else None


def split_target(content: str) -> tuple[str, str]:
    """Return the title of "title <target>", and the line ends that go with the target."""
    if not content.endswith(">") or "<" not in content:
        return content, ""
    title = content.rpartition("<")[0].rstrip()
    return title, "\n" * content.count("\n", len(title))


def role_text(name: str, content: str) -> str:
    role = name.rpartition(":")[2]
    title, rest = split_target(content)
    if role in _LINK_ROLES:
        # A label of several words is the title of its section.
        return title + rest if title != content or " " in title else code(content)
    if role in ("cspan", "rspan"):
        return "\n" * content.count("\n")
    if role in _NUMBERED_ROLES:
        return (title if title != content else f"{role.upper()} {title.partition('#')[0]}") + rest
    if role in _MARKING_ROLES:
        return marked(_MARKING_ROLES[role], content)
    if role in ("guilabel", "menuselection"):
        return re.sub(r"&(?=[\w&])", "", content)  # It marks the key that chooses the item.
    if _PROSE_ROLES.fullmatch(role) or (title != content and " " in title):
        return title + rest
    if title.startswith("~"):
        skipped = "\n" * content.count("\n", 0, title.rfind(".") + 1)
        return code(title[1:].rpartition(".")[2]) + skipped + rest
    return code(title.lstrip("!")) + rest
