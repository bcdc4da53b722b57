"""Read the entries of a filled-in queue, an export, a glossary or a list of words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from epsilon.errors import EpsilonError, Hint
from epsilon.formats import sheet_rows
from epsilon.formats.headings import (
    COLUMNS,
    VERDICTS,
    language_heading,
    language_of,
    plain,
    term_status,
)
from epsilon.formats.sheet_rows import FIELD, READ_ONLY_COLUMNS, row_cells, status_in
from epsilon.knowledge import cells
from epsilon.knowledge.cells import base_language, parse_field, parse_term, term_cell, terms_in
from epsilon.knowledge.imports import (
    CLASS_NAME,
    LEAD,
    READ_ONLY,
    Exported,
    ImportedEntry,
    ImportedFile,
)
from epsilon.knowledge.models import Usage

Line = tuple[int, Sequence[str]]
"""A row's number and its cells."""
HEADER_ROWS = 30
"""How far down a title may push the header."""
_PLAIN_TERM_HEADINGS = 6
"""The first so many headings of a term column, which are no likely terms themselves."""
_WORKED_OUT = {
    *READ_ONLY_COLUMNS,
    *("count", "score", "example", "location", "usage", "further fields", "parent", "reasons"),
    *("trials", "confidence", "evidence", "applied", "kind", "cycle", "senses", "defining"),
}
"""The columns of exports and listings that say nothing to an import."""
_ROLES = {heading: role for role, headings in COLUMNS.items() for heading in headings}


@dataclass(frozen=True)
class Table:
    name: str
    """Its sheet's, or empty in a text file."""
    lines: Sequence[Line]
    hidden: bool = False


@dataclass(frozen=True)
class Options:
    code: str
    verdict: str | None
    term_column: str | None


def read_tables(tables: Sequence[Table], options: Options) -> ImportedFile:
    found = ImportedFile()
    filled = [table for table in tables if table.lines]
    headers = [None if table.hidden else _header(table.lines, options) for table in filled]
    if options.term_column and not any(headers):
        raise EpsilonError(f"It has no column {options.term_column!r}.", "Check its heading.")
    for table, header in zip(filled, headers, strict=True):
        if table.hidden or (header is None and any(headers)):
            why = "is hidden" if table.hidden else "has no column of terms"
            found.not_understood.append(f"the sheet {table.name!r}, which {why}")
        else:
            _Reader(table, header, options, found).read()
    return found


def _roles(headings: Sequence[str], options: Options) -> dict[str, list[int]]:
    """Return the columns that have each role. One that is not known has its own heading."""
    names = [plain(heading) for heading in headings]
    own = [
        n
        for n, heading in enumerate(headings)
        if base_language(language_of(heading) or "") == options.code
    ]
    wanted = [plain(options.term_column)] if options.term_column else COLUMNS["term"]
    terms = [names.index(name) for name in wanted if name in names]
    if not options.term_column:
        terms = sorted(
            [*terms, *own],
            key=lambda n: names[n] not in wanted[:_PLAIN_TERM_HEADINGS] and n not in own,
        )
    roles: defaultdict[str, list[int]] = defaultdict(list)
    for column, (heading, name) in enumerate(zip(headings, names, strict=True)):
        role, language = _ROLES.get(name), language_of(heading)
        if column in terms[:1]:
            role = "term"
        elif role in (None, "term"):
            known = name if name in _WORKED_OUT else FIELD + heading.removeprefix(FIELD)
            role = (
                "synonyms" if column in own else language_heading(language) if language else known
            )
        roles[role].append(column)
    return dict(roles)


def _header(lines: Sequence[Line], options: Options) -> tuple[int, dict[str, list[int]]] | None:
    """Return the place of the header among the rows, and the columns of each role."""
    found = []
    for place, (number, row) in enumerate(lines[:HEADER_ROWS]):
        roles = _roles(row, options)
        known = sum(not role.startswith(FIELD) for role in roles)
        if "term" in roles and sum(map(bool, row)) == 1:
            # Further down a list, "term" is a term unless an empty row sets a title apart from it.
            named = plain(row[roles["term"][0]]) in COLUMNS["term"][:_PLAIN_TERM_HEADINGS]
            telling = bool(options.term_column) or (
                named and (not place or number > lines[place - 1][0] + 1)
            )
        elif "term" in roles:
            telling = known > 1 or all(sum(map(bool, above)) == 1 for _, above in lines[:place])
        else:
            telling = "members" in roles and not {"class", "id"}.isdisjoint(roles)
        if telling:
            found.append((known, -place, roles))
    best = max(found, key=lambda header: header[:2], default=None)
    return (-best[1], best[2]) if best else None


class _Reader:
    def __init__(
        self,
        table: Table,
        header: tuple[int, dict[str, list[int]]] | None,
        options: Options,
        found: ImportedFile,
    ) -> None:
        self._options, self._found, self._name = options, found, table.name
        place, self._roles = header or (-1, {"term": [0]})
        self._lines = table.lines[place + 1 :]
        words = plain(table.name).removesuffix("s").split()
        named = set(map(term_status, ["".join(words), *words])) - {None}
        self._barred = named == {"deprecated"} and "deprecated" not in self._roles
        """Whether the sheet is called "Forbidden terms" or the like, and has no column of them."""
        self._headings = table.lines[place][1] if header else ()
        if header is None and any(sum(map(bool, row)) > 1 for _, row in self._lines):
            first = ", ".join(table.lines[0][1])[:200]
            raise EpsilonError(
                f"None of its columns is known to hold the terms: {first}.",
                Hint(
                    "Head one of them `term`, or name it with --term-column.",
                    "Head one of them `term`, or name it under “Column of terms”.",
                ),
            )

    def read(self) -> None:
        roles, verdict = self._roles, self._options.verdict
        if verdict and "verdict" in roles:
            raise EpsilonError(
                "It has a verdict column of its own.",
                Hint("Leave out --as.", "Choose “Use the file's own verdicts”."),
            )
        self._sort_out_columns()
        glossary = "definition" in roles or "synonyms" in roles or any(map(language_of, roles))
        judged = verdict or self._barred or {"verdict", "status"} & roles.keys()
        if not (judged or glossary) and self._lines:
            raise EpsilonError(
                "It has no column called verdict, so it could be a glossary or an exclusion list.",
                Hint(
                    "Say which with --as accept or --as reject.",
                    "Choose “Accept every term” or “Reject every term”.",
                ),
            )
        for number, line in self._lines:
            place = f"{self._name} row {number}".strip()
            if entry := self._entry(self._row(line, place), place):
                self._found.entries.append(entry)

    def _sort_out_columns(self) -> None:
        """Keep unknown columns as fields, but never beside a guess that they do not judge."""
        roles = self._roles
        width = max((len(line) for _, line in self._lines), default=0)
        unheaded = [*roles.pop(FIELD, ()), *range(max(len(self._headings), 1), width)]
        notes = [f"column {n + 1}, which has no heading" for n in unheaded if self._values([n])]
        if not {"exported", "count", "verdict", "measure", "members"} & roles.keys():
            # In other people's sheets these columns are theirs, not what Epsilon worked out.
            for role in sorted(_WORKED_OUT & roles.keys(), key=roles.__getitem__):
                columns = roles.pop(role)
                roles[FIELD + self._headings[columns[0]]] = columns
        elif odd := sorted(self._values(roles.get("usage", ())) - {*get_args(Usage)}):
            notes.append(f"the usage {odd[0]!r}, as Epsilon works that column out")
        # A column of "yes" and "no" under "Deprecated" marks its own row's term.
        if "deprecated" in roles and self._are_verdicts(roles["deprecated"]):
            roles["barred"] = roles.pop("deprecated")
        for role in [role for role in roles if role.startswith(FIELD)]:
            heading = self._headings[roles[role][0]]
            statuses = any(
                term_status(value) == "deprecated" for value in self._values(roles[role])
            )
            judging = statuses or self._are_verdicts(roles[role])
            if (
                judging
                and not {"verdict", "status", "exported"} & roles.keys()
                and not self._options.verdict
            ):
                raise EpsilonError(
                    f"Its column {heading!r} may hold verdicts.",
                    Hint(
                        "Head it `verdict` or `status` if it does; if not, give --as accept.",
                        "Head it `verdict` if it does; if not, choose “Accept every term”.",
                    ),
                )
            if (
                "verdict" in roles
                or "members" in roles
                or "measure" in roles
                or self._options.verdict == "reject"
            ):
                notes += [f"the column {heading!r}"] * bool(self._values(roles.pop(role)))
            elif not heading.startswith(FIELD):
                notes.append(f"the column {heading!r}, which is kept as a field")
        self._found.not_understood += [
            note + f" in {self._name!r}" * bool(self._name) for note in notes
        ]

    def _values(self, columns: Sequence[int]) -> set[str]:
        return {line[n] for _, line in self._lines for n in columns if n < len(line)} - {""}

    def _are_verdicts(self, columns: Sequence[int]) -> bool:
        values = {value.casefold() for value in self._values(columns)}
        return bool(values) and values <= VERDICTS.keys()

    def _row(self, line: Sequence[str], place: str) -> dict[str, str]:
        row = {}
        for role, columns in self._roles.items():
            values = list(dict.fromkeys(line[n] for n in columns if n < len(line) and line[n]))
            if role in ("verdict", "status") and len(set(map(status_in, values))) > 1:
                cause = (
                    f"{_sentence(place)} has both {values[0]!r} and {values[1]!r} as its {role}."
                )
                raise EpsilonError(cause, "Keep one of them.")
            row[role] = "\n".join(
                values[: 1 if role in ("verdict", "status", "id", "exported") else None]
            )
        return row

    def _entry(self, row: dict[str, str], place: str) -> ImportedEntry | None:
        code, exported = self._options.code, Exported.read(row.get("exported", ""))
        found = row_cells(row, code)
        if exported and "members" not in row and not exported.held(LEAD, found.get(LEAD, "")):
            terms, own = terms_in(found, code).items(), term_cell(code, row.get("term", ""))
            former = [cell for cell, text in terms if exported.held(LEAD, text)]
            if former and not exported.held(own, ""):  # Two of its terms have changed places.
                found[own] = "preferred"
                more = Exported.of(exported.stamp, {former[0]: "admitted"})
                exported = replace(more, digests=exported.digests | more.digests)
            else:
                exported, row["id"] = None, ""  # A row that was copied to start a new one.
        if (
            exported
            and row.keys() >= set(READ_ONLY_COLUMNS)
            and not exported.held(READ_ONLY, found.get(READ_ONLY, ""))
        ):
            self._found.not_understood.append(
                f"{place}: a change to a column that Epsilon works out"
            )
        status, explicit = self._status(row, place, exported is not None)
        found = {
            c: v
            for c, v in (found | {cells.STATUS: status}).items()
            if v and c not in (LEAD, READ_ONLY)
        }
        text, id = " ".join(row.get("term", "").split()), row.get("id", "")
        known = "status" in row and status_in(row["status"]) is not None
        # An empty verdict decides nothing, whereas a status that was cleared is withdrawn.
        covers = (
            self._covers
            if known or status
            else lambda cell: cell != cells.STATUS and self._covers(cell)
        )
        entry = ImportedEntry("row", place, text, found, id, exported, covers, explicit)
        if "members" in row and "term" not in row:
            return replace(entry, kind="class", text=row.get("class") or id) if found else None
        if "measure" in row and "value" in row:
            parts = (text, row.get("part of speech", ""), row["measure"], row["value"])
            return replace(entry, kind="fact", text="\t".join(parts))
        found.pop(CLASS_NAME, None)
        if id and text and "exported" not in row and status in ("accepted", "deprecated"):
            # In other people's sheets, the rows of one concept share its id.
            word = row.get("status", "").casefold()
            rank = None if word == "accepted" else term_status(word)
            found[term_cell(code, text)] = rank or ("listed" if status == "accepted" else status)
        return entry if (text and (found or exported)) or any(map(parse_term, found)) else None

    def _status(self, row: dict[str, str], place: str, exported: bool) -> tuple[str, bool]:
        """Return a row's status, and whether it is a verdict rather than a description."""
        given = self._options.verdict
        if verdict := row.get("verdict"):
            if (said := status_in(verdict)) is None:
                hint = "Write accept or reject (or yes, y, x, no, n), or leave it empty."
                raise EpsilonError(f"{_sentence(place)} has the verdict {verdict!r}.", hint)
            return said, True
        if given == "reject":
            return "rejected", True
        if status_in(row.get("barred", "")) == "accepted" or (
            self._barred and not row.get("status") and "verdict" not in row
        ):
            return "deprecated", False
        if (status := status_in(row.get("status", ""))) is None:
            self._found.not_understood.append(f"{place}: the status {row['status']!r}")
            return "", False
        if "verdict" in row:
            return status * exported, False
        if given:
            return status or "accepted", status in ("", "accepted")
        new = "exported" in row and not exported and not row.get("status")
        return ("accepted", False) if new or "status" not in row else (status, False)

    def _covers(self, cell: str) -> bool:
        roles = self._roles
        if term := parse_term(cell):
            if base_language(term[0]) == self._options.code:
                return "synonyms" in roles and "deprecated" in roles
            return language_heading(term[0]) in roles
        if name := parse_field(cell):
            return FIELD + name in roles
        if cell.startswith("member\t"):
            return "members" in roles
        return (
            cell == cells.STATUS
            or (cell in sheet_rows.TEXT_ROLES and cell in roles)
            or (cell == CLASS_NAME and "label" in roles)
        )


def _sentence(place: str) -> str:
    return place[0].upper() + place[1:]
