"""The draft glossary, and checking texts against it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from epsilon.api.arguments import Paths, TermName, as_paths, check_sizes, read_options, spelling
from epsilon.api.base import Base, VersionName
from epsilon.knowledge.models import GlossaryEntry, Listing
from epsilon.views.concepts import concept_named

if TYPE_CHECKING:
    from epsilon.readers import ReadOptions
    from epsilon.readers.sourced import Sourced
    from epsilon.style.checking import Findings


class Publishing(Base):
    def glossary(
        self,
        search: str = "",
        *,
        all: bool = False,
        limit: int | None = None,
        offset: int = 0,
        version: VersionName = None,
    ) -> Listing[GlossaryEntry]:
        """Return the concepts that the text treats as its own, the likeliest first.

        Those that you accepted are always among them. `all` adds the unlikely ones.
        """
        from epsilon.views.definitions import Draft

        check_sizes(limit=limit, offset=offset)
        return Draft(self._quoting(version)).entries(all, search, limit, offset)

    def glossary_entry(self, name: TermName, version: VersionName = None) -> GlossaryEntry:
        """Return any concept with the passages that define it."""
        from epsilon.views.definitions import Draft

        knowledge = self._quoting(version)
        concept = concept_named(knowledge, spelling(name))
        return Draft(knowledge, [term.key for term in concept.terms]).of([concept])[0]

    def lint(self, paths: Paths, *, consistency: bool | None = None) -> "Findings":
        """Find deprecated terms, other spellings and unexplained abbreviations in files or folders.

        `consistency` adds the rarer spellings of terms without a verdict. It is on until you
        have accepted some concept.
        """
        from epsilon.readers.sourced import read_with_sources

        return self._lint(read_with_sources(as_paths(paths), self._read_options()), consistency)

    def lint_contents(
        self, contents: Mapping[str, str | bytes], *, consistency: bool | None = None
    ) -> "Findings":
        """Do as `lint` does for texts in memory, by names whose endings tell their formats."""
        from epsilon.readers.sourced import with_source

        options = self._read_options()
        data = {name: c.encode() if isinstance(c, str) else c for name, c in contents.items()}
        return self._lint((with_source(*each, options) for each in data.items()), consistency)

    def _read_options(self) -> "ReadOptions":
        return read_options(self._knowledge().state.language)

    def _lint(self, read: Iterable["Sourced"], consistency: bool | None) -> "Findings":
        from epsilon.style.checking import Checker
        from epsilon.style.rules import Style

        return Checker(Style(self._knowledge(), consistency)).check_all(read)
