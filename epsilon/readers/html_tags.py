"""What HTML's elements mean for prose, in a page or within Markdown."""

import re
from typing import TYPE_CHECKING

from epsilon.readers.file import Reason
from epsilon.readers.prose import CLOSE, MARKS, OPEN
from epsilon.text.document import Mark

if TYPE_CHECKING:
    from turbohtml import Element


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


BLOCKS = _tags(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset"
    " figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li listing main"
    " menu nav ol optgroup option p plaintext pre search section summary table tbody td tfoot th"
    " thead tr ul xmp"
)
"""As in a browser, any other element runs on within its line."""
PHRASES = _tags(
    "a abbr acronym area bdi bdo big br button cite data font img input ins label mark nobr output"
    " picture q rb ruby s small source span strike sub sup time u wbr"
)
"""Elements that have no bearing on their words."""
NEVER_SHOWN = _tags("head title script style template noembed noframes noscript iframe rp")
NOT_PROSE = (
    dict.fromkeys(_tags("pre xmp listing"), Reason.CODE)
    | dict.fromkeys(_tags("svg canvas audio video object"), Reason.PICTURES)
    | dict.fromkeys(_tags("nav select datalist"), Reason.NAVIGATION)
    | {"math": Reason.FORMULAS, "del": Reason.DELETED, "rt": Reason.READINGS}
)
INLINE_SIGNS = (
    dict.fromkeys(_tags("code tt kbd samp var"), (OPEN, CLOSE))
    | dict.fromkeys(_tags("h1 h2 h3 h4 h5 h6"), MARKS[Mark.HEADING])
    | dict.fromkeys(_tags("b strong"), MARKS[Mark.BOLD])
    | dict.fromkeys(_tags("i em"), MARKS[Mark.ITALIC])
    | dict.fromkeys(_tags("dfn dt"), MARKS[Mark.TERM])
)
SHOWN = BLOCKS | PHRASES | INLINE_SIGNS.keys()

_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def is_hidden(element: "Element") -> bool:
    """A closed tab or a folded section is only waiting to be shown."""
    hidden = element.attr("hidden") not in (None, "until-found")
    if hidden or _NOT_DISPLAYED.search(element.attr("style") or ""):
        return element.attr("role") != "tabpanel"
    return False
