"""A file that waits between the preview of an import and its confirmation."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from werkzeug.utils import secure_filename

from epsilon.api import KnowledgeBase
from epsilon.errors import EpsilonError
from epsilon.knowledge.imports import Imported


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    verdict: str | None
    force: bool
    author: str
    term_column: str | None
    token: str = field(default_factory=secrets.token_hex)

    def import_into(self, kb: KnowledgeBase, dry_run: bool, take: Sequence[str] = ()) -> Imported:
        with TemporaryDirectory() as folder:
            path = Path(folder, secure_filename(f"upload{Path(self.name).suffix}"))
            path.write_bytes(self.data)
            try:
                return kb.import_(
                    path,
                    self.verdict,
                    self.force,
                    dry_run=dry_run,
                    take=take,
                    author=self.author,
                    term_column=self.term_column,
                )
            except EpsilonError as error:
                raise EpsilonError(error.cause.replace(str(path), self.name), error.hint) from error
