"""Knowledge out to other tools, and annotation of new text."""

from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING

from epsilon.api.analysing import Analysing
from epsilon.api.arguments import Paths, as_paths, read_options
from epsilon.api.base import VersionName
from epsilon.api.browsing import STANDING, Browsing
from epsilon.api.reviewing import Reviewing
from epsilon.cycle.staleness import staleness
from epsilon.errors import check_choice
from epsilon.formats import UNMARKED, export_format
from epsilon.knowledge.imports import stamp
from epsilon.knowledge.models import LexiconFact
from epsilon.settings import Settings
from epsilon.stages import Part, provides
from epsilon.views.view import KINDS

if TYPE_CHECKING:
    from epsilon.views.annotation import AnnotatedDocument


class Exchanging(Reviewing, Browsing, Analysing):
    def export(
        self,
        path: str | Path,
        format: str | None = None,
        *,
        accepted: bool = False,
        overwrite: bool = False,
        version: VersionName = None,
        title: str = "",
        details: bool = False,
    ) -> str:
        """Write a file whole or not at all, and return its format, by default from its name.

        With `accepted`, only what the specialist accepted goes in. A glossary for readers takes a
        `title`, and with `details` gives statuses, counts, sources and classes too.
        """
        format = export_format(Path(path), format)
        self._version(version)
        with self._output(path, overwrite) as file:
            self.write(
                file, format, accepted=accepted, version=version, title=title, details=details
            )
        return format

    def write(
        self,
        file: IO[bytes],
        format: str,
        *,
        accepted: bool = False,
        version: VersionName = None,
        title: str = "",
        details: bool = False,
    ) -> None:
        """Write an export to an open binary file."""
        from epsilon.formats import write
        from epsilon.formats.glossary import Glossary

        knowledge, position = self._quoting(version), self._store.position()
        outdated = staleness(self._store, self._states, position) if version is None else None

        def facts() -> list[LexiconFact]:
            from epsilon.views import lexicon

            found = self._facts.of(self._version(version), None, None, False)
            statuses = ("accepted",) if accepted else STANDING
            return lexicon.present(
                knowledge, lexicon.judged(knowledge, found, position.verdicts, statuses), 1
            )

        glossary = Glossary(
            self.path.stem,
            knowledge,
            self.terms(status="accepted" if accepted else None, version=version),
            accepted,
            self._chain(version),
            position.verdicts,
            facts,
            lambda: self.parses(version=version, store=False),
            f"Out of date: {outdated.cause}." if outdated else "",
            title,
            details,
        )
        format = export_format(Path(), format)
        with self._remembering(file) if format in UNMARKED else nullcontext(file) as output:
            write(format, glossary, output)

    def export_queue(
        self, path: str | Path, kind: str = "term", limit: int | None = 500, overwrite: bool = False
    ) -> int:
        """Write the queue as a CSV, TSV or XLSX sheet to fill in, and return its length."""
        from epsilon.formats.sheets import write_queue

        format = Path(path).suffix.lower().lstrip(".")
        check_choice("format of queue", format, ("csv", "tsv", "xlsx"))
        check_choice("queue for a sheet", kind, (*KINDS, "term", "class"))
        proposals = self.queue(kind, limit or None)
        with self._output(path, overwrite) as file:
            last = self._store.position().verdicts[-1:]
            write_queue(self._quoting(None), proposals, stamp(*last or [None]), format, file)
        return len(proposals)

    def export_annotations(
        self,
        paths: Paths,
        output: str | Path | IO[bytes],
        format: str | None = None,
        *,
        accepted: bool = False,
        lexicon: bool = True,
        overwrite: bool = False,
    ) -> list["AnnotatedDocument"]:
        """Write what `annotate` finds as "jsonl" or "html", and return the unreadable documents."""
        from epsilon.formats.pages import write_annotated

        check_choice("format", format, ("jsonl", "html"))
        paths, name = as_paths(paths), str(output).lower()
        documents = list(self.annotate(paths, accepted=accepted, lexicon=lexicon))
        inputs = [*paths, *(document.path for document in documents)]
        with (
            self._output(output, overwrite, inputs)
            if isinstance(output, str | Path)
            else nullcontext(output) as file
        ):
            usual = "html" if name.endswith((".html", ".htm")) else "jsonl"
            write_annotated([d for d in documents if not d.error], format or usual, file)
        return [document for document in documents if document.error]

    def annotate(
        self, paths: Paths, *, accepted: bool = False, lexicon: bool = True
    ) -> Iterator["AnnotatedDocument"]:
        """Find the head's terms, classes, senses and lexicon entries in text, not adding it."""
        from epsilon import annotators
        from epsilon.readers import read_paths
        from epsilon.views.annotation import annotate

        knowledge, root = self._knowledge(), self._version("root")
        language = knowledge.state.language
        reading = read_paths(as_paths(paths), read_options(language), self._progress)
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
