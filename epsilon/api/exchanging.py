"""Knowledge out to other tools, verdicts in from them, and annotation of new text."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING

from epsilon.api.arguments import Paths, as_paths
from epsilon.api.base import VersionName
from epsilon.api.browsing import Browsing
from epsilon.api.reviewing import Reviewing
from epsilon.errors import EpsilonError, check_choice
from epsilon.formats import export_format
from epsilon.kb.store import Store
from epsilon.knowledge.verdicts import in_force
from epsilon.settings import Settings
from epsilon.stages import Part, provides

if TYPE_CHECKING:
    from epsilon.review.imports import Imported
    from epsilon.views.annotation import AnnotatedDocument


class Exchanging(Reviewing, Browsing):
    def export(
        self,
        path: str | Path,
        format: str | None = None,
        *,
        accepted: bool = False,
        overwrite: bool = False,
        version: VersionName = None,
    ) -> str:
        """Write a file whole or not at all, and return its format, by default from its name.

        With `accepted`, only what the specialist accepted goes in.
        """
        from epsilon.formats.output import replacing

        format = export_format(Path(path), format)
        self._version(version)
        with replacing(Path(path), overwrite) as file:
            self.write(file, format, accepted=accepted, version=version)
        return format

    def write(
        self, file: IO[bytes], format: str, *, accepted: bool = False, version: VersionName = None
    ) -> None:
        """Write an export to an open binary file."""
        from epsilon.formats import write
        from epsilon.formats.glossary import Glossary

        status = "accepted" if accepted else None
        glossary = Glossary(
            self.path.stem,
            self._knowledge(version),
            self.terms(status=status, version=version),
            accepted,
            self._chain(version),
            self.verdicts(retracted=True),
            lambda: self.lexicon(status=status, store=False, version=version),
        )
        write(export_format(Path(), format), glossary, file)

    def export_queue(
        self, path: str | Path, kind: str = "term", limit: int | None = 500, overwrite: bool = False
    ) -> int:
        """Write the queue as a CSV, TSV or XLSX sheet to fill in, and return its length."""
        from epsilon.formats.output import replacing
        from epsilon.formats.sheets import write_queue

        format = Path(path).suffix.lower().lstrip(".")
        check_choice("format of queue", format, ("csv", "tsv", "xlsx"))
        proposals = self.queue(kind, limit or None)
        with replacing(Path(path), overwrite) as file:
            write_queue(self._knowledge(), proposals, format, file)
        return len(proposals)

    def import_(
        self, path: str | Path, verdict: str | None = None, force: bool = False
    ) -> "Imported":
        """Take verdicts from a sheet, a list, TBX or a knowledge base: all, or on an error none.

        `verdict`, "accept" or "reject", is for a list that has none of its own. Terms that the
        corpus lacks are only reported, unless `force` is set.
        """
        from epsilon.formats.importing import read_rows
        from epsilon.formats.output import is_database
        from epsilon.review import imports

        check_choice("verdict", verdict, ("accept", "reject"))
        knowledge, path = self._knowledge(), Path(path)
        if is_database(path):
            other = Store(path)
            try:
                other.database.leave_untouched(versions=False)
                theirs = in_force(other.position().verdicts)
            finally:
                other.database.close()
            new, report = imports.from_record(knowledge, theirs, self.verdicts())
        else:
            rows = read_rows(path, verdict, knowledge.state.language)
            new, report = imports.from_rows(knowledge, rows, self._pause_cycle(), force, path.name)
        if not new and not report.unchanged and not report.overruled:
            unmatched = ", ".join(map(repr, report.unmatched[:5]))
            hint = f"The corpus lacks {unmatched}; --force records them all the same."
            raise EpsilonError(
                f"{path} yields no verdicts.", hint if unmatched else "Fill some in."
            )
        self._record(new)
        return report

    def annotate(
        self, paths: Paths, *, accepted: bool = False, lexicon: bool = True
    ) -> Iterator["AnnotatedDocument"]:
        """Find the head's terms, classes, senses and lexicon entries in text, not adding it."""
        from epsilon import annotators
        from epsilon.readers import ReadOptions, read_paths
        from epsilon.views.annotation import annotate

        knowledge, root = self._knowledge(), self._version("root")
        language = knowledge.state.language
        reading = read_paths(
            as_paths(paths), ReadOptions(language.code, language.encodings), self._progress
        )
        tagger = annotators.tagger(language, self._store.resource(root.inputs["tagger"]))
        batches = annotators.annotate(tagger, reading.documents, self._progress)
        facts = (
            self.lexicon(status="accepted" if accepted else None, examples=0, store=False)
            if lexicon
            else []
        )
        # Senses are told apart with the settings under which they were found.
        chain = self._store.position().chain
        deciding = next((v for v in chain if provides(v.stage, Part.CLASSES)), chain[-1])
        settings = Settings.stored(deciding.settings)
        return annotate(knowledge, reading, batches, facts, settings, accepted)
