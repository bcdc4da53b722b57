"""The Python API, on which the command line and the workbench are built."""

from epsilon.api.acquiring import Acquiring
from epsilon.api.concepts import Concepts
from epsilon.api.exchanging import Exchanging
from epsilon.api.importing import Importing
from epsilon.api.lineage import Lineage
from epsilon.api.publishing import Publishing
from epsilon.api.surveying import Surveying
from epsilon.api.tagging import Tagging


class KnowledgeBase(
    Acquiring, Concepts, Exchanging, Importing, Lineage, Publishing, Surveying, Tagging
):
    """A corpus and all that has been learnt from it, in one SQLite file.

    The file is created by the first `add` or `run`, never by reading. Every call sees what other
    processes have committed. Where a method takes a `version`, None stands for the head.
    """
