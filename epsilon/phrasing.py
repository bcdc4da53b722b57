"""Wording that the command line and the workbench share."""


def counted(number: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def status_in_words(status: str, applied: bool, count: int) -> str:
    if status != "accepted" or applied:
        return status
    return "accepted, not applied yet" if count else "accepted, not in the corpus"
