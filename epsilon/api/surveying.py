"""Where the work stands, and quick looks for a front end that asks again on every page."""

from dataclasses import dataclass

import numpy as np

from epsilon.api.base import VersionName
from epsilon.api.documents import Documents
from epsilon.api.lineage import Sentence, list_sentences
from epsilon.cycle.staleness import Staleness, staleness
from epsilon.knowledge.corpus import FolderChanges
from epsilon.knowledge.lineage import Version
from epsilon.knowledge.models import Listing, TermClass
from epsilon.knowledge.state import State
from epsilon.knowledge.verdicts import in_force
from epsilon.language import MODULES, get_language
from epsilon.settings import Settings
from epsilon.stages import STAGES
from epsilon.views.sources import Sources


@dataclass(frozen=True)
class Bearings:
    """Where the work stands, without the counting that `status` does."""

    head: Version | None = None
    cycle: int = 0
    waiting: str | None = None
    """The kind of proposal that a pause waits on."""
    last_verdict: int = 0
    untagged: bool = False
    """Whether the next look at the text will first tag the documents that were added."""


@dataclass(frozen=True)
class Tallies:
    terms: dict[str, int]
    """How many have each status."""
    classes: dict[str, int]
    verdicts: int


@dataclass(frozen=True)
class Status:
    documents: int
    settings: Settings
    head: Version | None
    cycle: int
    waiting: str | None
    """The kind of proposal that a pause waits on."""
    outdated: Staleness | None
    terms: dict[str, int]
    """How many have each status."""
    classes: dict[str, int]
    verdicts: int
    adapted_tagger: bool
    own_reference: bool
    folders: FolderChanges


@dataclass(frozen=True)
class Branching:
    """A version's place in a drawing of the tree."""

    version: Version
    depth: int
    forks: bool
    """Whether a side branch starts at it."""


@dataclass(frozen=True)
class DocumentSize:
    name: str
    """As in a `Location`."""
    path: str
    """As `documents` lists it and `remove` takes it."""
    sentences: int
    tokens: int


class Surveying(Documents):
    def status(self) -> Status:
        """Say where the work stands, and whether the head is out of date."""
        workspace, bearings = self._position().workspace, self.bearings()
        return Status(
            documents=len(self._store.working_documents()),
            settings=workspace.settings,
            head=bearings.head,
            cycle=bearings.cycle,
            waiting=bearings.waiting,
            outdated=self.outdated(),
            **vars(self.tallies() if bearings.head else Tallies({}, {}, 0)),
            adapted_tagger=bool(workspace.tagger),
            own_reference=bool(workspace.reference),
            folders=self.folder_changes(),
        )

    def outdated(self) -> Staleness | None:
        """Return the part of `status` that says from which version the head is out of date."""
        position = self._store.position()
        return (
            None if position.workspace.untagged else staleness(self._store, self._states, position)
        )

    def bearings(self) -> Bearings:
        """Return the head, the pause and the latest verdict's id. The file need not exist."""
        if not self.exists():
            return Bearings()
        position = self._store.position()
        pause = position.tree.pause
        return Bearings(
            position.chain[-1] if position.chain else None,
            position.cycle,
            STAGES[pause.stage].queue if pause else None,
            position.verdicts[-1].id if position.verdicts else 0,
            position.workspace.untagged,
        )

    def tallies(self) -> Tallies:
        """Return the counts in `status`, without its slower check that the head is up to date."""
        knowledge, verdicts = self._knowledge(), in_force(self._store.position().verdicts)
        given = sum(verdict.subject != "verdict" for verdict in verdicts)
        return Tallies(knowledge.tally(), knowledge.taxonomy.tally(), given)

    def ancestry(self, version: VersionName = None) -> list[Version]:
        """Return a version and those that lead to it, the root first."""
        return self._chain(version)

    def outline(self) -> list[Branching]:
        """Return every version in drawing order. The line to the head runs straight down."""
        position = self._position()
        return [Branching(*row) for row in position.tree.outline(self._version(None, position).id)]

    def classes_with(
        self, search: str, *, limit: int | None = None, offset: int = 0
    ) -> Listing[TermClass]:
        """Return the outermost classes that have some text in a member, a label or an id."""
        wanted = " ".join(search.casefold().split())
        found = [
            outermost
            for outermost in self._knowledge().taxonomy.outermost()
            if any(wanted in member.casefold() for member in outermost.members)
            or any(wanted in f"{c.id}\n{c.label}".casefold() for c in outermost.walk())
        ]
        return Listing(found[offset:][:limit], len(found))

    def document_sizes(
        self, search: str = "", *, limit: int | None = None, offset: int = 0
    ) -> Listing[DocumentSize]:
        """Return the head's documents, or those with some text in their names."""
        knowledge = self._knowledge()
        corpus, names = knowledge.corpus, knowledge.sources.names
        tokens = np.diff(corpus.documents)
        sentences = np.diff(np.searchsorted(corpus.sentences, corpus.documents))
        found = [n for n, name in enumerate(names) if search.casefold() in name.casefold()]
        found.sort(key=names.__getitem__)
        sizes = (
            DocumentSize(names[n], corpus.paths[n], int(sentences[n]), int(tokens[n]))
            for n in found[offset:][:limit]
        )
        return Listing(sizes, len(found))

    def passage(
        self, document: str, version: VersionName = None, *, limit: int, offset: int = 0
    ) -> Listing[Sentence]:
        """Return some of a document's sentences, as `show` does.

        Verdicts have no bearing on a stored text, so this leaves the head's view in place.
        """
        state, sources = self._recorded(version)
        numbers = self._sentence_numbers(state, sources, document)
        return list_sentences(state, sources, numbers, limit, offset)

    def sentences_on(self, document: str, line: int, version: VersionName = None) -> range:
        """Return the offsets in a document of the sentences on a line, or a page or row."""
        state, sources = self._recorded(version)
        first = self._sentence_numbers(state, sources, document).start
        found = sources.sentences_at(f"{document}:{line}")
        return range(found.start - first, found.stop - first)

    @staticmethod
    def languages() -> dict[str, str]:
        """Return the names of the languages that Epsilon can tag, by their codes."""
        return {code: get_language(code).name for code in MODULES}

    @staticmethod
    def measures() -> dict[str, str]:
        """Return what each measure of the lexicon finds, by its name."""
        from epsilon.lexicon import MEASURES

        return {name: measure.description for name, measure in MEASURES.items()}

    @staticmethod
    def _sentence_numbers(state: State, sources: Sources, document: str) -> range:
        number, corpus = sources.number(document), state.corpus
        return range(*np.searchsorted(corpus.sentences, corpus.documents[number : number + 2]))
