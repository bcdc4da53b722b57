"""Corpora that ship with Epsilon."""

from importlib.resources import files

DEMO_FOLDER = "python-reference/"


def demo() -> dict[str, str]:
    """Return the Python language reference that every interpreter carries, by file name."""
    from pydoc_data.topics import topics

    return {f"{DEMO_FOLDER}{name}.txt": _prose(text) for name, text in topics.items()}


def _prose(text: str) -> str:
    """Blank out tables, grammar rules and examples, keeping every line where it was."""
    paragraphs = text.split("\n\n")
    return "\n\n".join("\n" * p.count("\n") if _is_code(p) else p for p in paragraphs)


def _is_code(paragraph: str) -> bool:
    lines = paragraph.strip("\n")
    if any(mark in lines for mark in ("::=", ">>>", "+--")):
        return True
    ending = lines.rstrip().rstrip(')"')[-1:]
    return lines.startswith("   ") and ending != "." and any(sign in lines for sign in "=(#[")


def sample() -> dict[str, str]:
    """Return a small manual of an imaginary bakery, by file name.

    It has classes of flours, ovens, breads and spices, and "peel" is both a tool and a rind.
    """
    folder = files(__name__) / "sample"
    return {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}
