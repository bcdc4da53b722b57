"""Verdicts and termbases in from files."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from epsilon.api.arguments import several
from epsilon.api.browsing import Browsing
from epsilon.errors import EpsilonError, Hint, check_choice
from epsilon.kb.store import Store
from epsilon.knowledge.imports import Imported, ImportedFile, stamp
from epsilon.knowledge.verdicts import Verdict
from epsilon.views.concepts import concepts


class Importing(Browsing):
    def import_(
        self,
        path: str | Path,
        verdict: str | None = None,
        force: bool = False,
        *,
        dry_run: bool = False,
        take: str | Sequence[str] = (),
        author: str = "",
        term_column: str | None = None,
    ) -> Imported:
        """Merge in a sheet, a list, a termbase or a knowledge base: all, or on an error nothing.

        `verdict`, "accept" or "reject", is for a list that has none of its own; terms in it that
        the corpus lacks take `force`. A conflict keeps yours unless `take` has its name, its
        subject or "all". `author` is the reviewer who filled in the file.
        """
        from epsilon.formats.importing import read_file
        from epsilon.formats.output import is_database
        from epsilon.review.overlaps import merge_overlaps
        from epsilon.review.record_merging import merge_record

        check_choice("verdict", verdict, ("accept", "reject"))
        knowledge, path = self._knowledge(), Path(path)
        taken: list[str] = several(take)
        try:
            if is_database(path):
                ours = self._store.position().verdicts
                new, report = merge_record(knowledge, _verdicts_in(path), ours, taken)
            else:
                found = read_file(path, knowledge.state.language, verdict, term_column)
                new, report = self._merge(found, taken, force)
        except EpsilonError as error:
            raise EpsilonError(f"Cannot import {path}. {error.cause}", error.hint) from error
        if not (new or report.unchanged or report.conflicts):
            raise EpsilonError(f"{path} yields no verdicts.", _why_nothing(report))
        if shaped := {name for v in new for name in v.details.get("changes", ())}:
            after = self._after(new)
            if merges := merge_overlaps(knowledge, after, report, taken):
                after = self._after(new := new + merges)
                shaped |= merges[0].details["changes"].keys()
            others = [c for name, c in after.concepts.by_name.items() if name in shaped]
            report.usage = Counter(concept.usage for concept in concepts(after, [], others))
        report.name_untaken(taken)
        report.dry_run = dry_run
        if new and not dry_run:
            signed = [replace(v, author=v.author or author) for v in new]
            report.batch = self._record(signed)[0].batch
        return report

    def _merge(
        self, found: ImportedFile, take: Sequence[str], force: bool
    ) -> tuple[list[Verdict], Imported]:
        from epsilon.formats import importing
        from epsilon.review.class_merging import class_verdicts, fact_verdicts
        from epsilon.review.merging import Merge
        from epsilon.review.term_merging import term_verdicts

        knowledge = self._knowledge()
        code = knowledge.state.language.code
        merge = Merge(
            partial(importing.as_exported, code=code),
            partial(importing.termbase_cells, code=code),
            set(map(stamp, (None, *self._store.position().verdicts))),
            take,
            force,
            self._pause_cycle(),
            Imported(not_understood=found.not_understood),
        )
        terms, classes, facts = (
            [entry for entry in found.entries if entry.kind in kinds]
            for kinds in (("row", "entry"), ("class",), ("fact",))
        )
        new = term_verdicts(knowledge, terms, merge)
        new += class_verdicts(classes, merge, lambda more: self._after([*new, *more]))
        lexicon = partial(self.lexicon, examples=0, store=False)
        new += fact_verdicts(
            knowledge, facts, merge, lambda: lexicon() + lexicon(status="rejected")
        )
        return new, merge.report


def _verdicts_in(path: Path) -> Sequence[Verdict]:
    other = Store(path)
    try:
        other.database.leave_untouched(versions=False)
        return other.position().verdicts
    finally:
        other.database.close()


def _why_nothing(report: Imported) -> str:
    details = " ".join(f"{line}." for line in report.report().details)
    return (
        Hint(
            "--force records terms that the corpus lacks.",
            "To record them, tick “Also terms that the corpus lacks”.",
        ).after(details)
        if report.unmatched
        else details or "Fill some in."
    )
