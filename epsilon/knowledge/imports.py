"""What an imported file says."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ImportedRow:
    """What a row of an imported file says, before it is matched to the corpus."""

    place: str
    text: str
    accepted: bool | None
    note: str = ""
    preferred: str = ""
    definition: str = ""
    class_id: str = ""
    members: str = ""
    explicit: bool = True
    """False where the acceptance is only implied, as by standing in a glossary."""
