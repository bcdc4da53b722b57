"""Settings, and cycles."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from epsilon.api.arguments import Paths, as_paths
from epsilon.api.documents import Documents
from epsilon.cycle.driver import Outcome
from epsilon.settings import Settings


class Acquiring(Documents):
    def configure(self, **settings: Any) -> Settings:
        """Change settings, by the names in `Settings`. The next `run` or `cycle` obeys them."""
        updated = self._updated(settings)
        if not self.exists() or updated != self.settings:
            self._store.database.create()
            with self._store.database.building():
                self._store.set_settings(updated)
        return updated

    def run(
        self, paths: Paths = (), *, cycles: int | None = None, refresh: bool = True, **settings: Any
    ) -> Outcome:
        """Add any paths, bring the head up to date, and cycle unattended to `cycles` in all.

        Without `refresh`, the other remembered folders are not looked at.
        """
        total, added = self._updated(settings).updated({"cycles": cycles}).cycles, None
        if (paths := as_paths(paths)) or (refresh and self.exists() and self.sources()):
            added = self.add(paths, refresh=refresh, **settings)
        with self._store.database.building():
            self._keep(settings)
            return replace(self._driver().run(total, firm=cycles is not None), added=added)

    def cycle(self, **settings: Any) -> Outcome:
        """Apply what was accepted in the pause, if there is one, and go on to the next pause."""
        with self._store.database.building():
            self._keep(settings)
            return self._driver().cycle()

    def rebuild(self) -> Outcome:
        """Bring the head up to date, to the same stage and in the same modes, and no further."""
        with self._store.database.building():
            return self._driver().rebuild()

    def use_reference(self, source: Paths | None) -> None:
        """Compare with a corpus, knowledge base or frequency list; None for general language."""
        from epsilon.cycle.references import read_reference

        reference = source and read_reference(
            as_paths(source), self.settings.language, self._progress
        )
        with self._store.database.building():
            self._store.set_resource("reference", reference.to_bytes() if reference else None)
            self._follow_inputs()

    def _keep(self, changes: Mapping[str, Any]) -> None:
        if (updated := self._updated(changes)) != self.settings:
            self._store.set_settings(updated)
