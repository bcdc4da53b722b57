"""Files that are plainly not documents, and what to call them."""

import re

from epsilon.readers.formats import ending

IMAGE = "It is an image."
PROGRAM = "It is a program or other binary file."
EXPORT = "Epsilon wrote it."

_BY_ENDING = {
    end: cause
    for cause, endings in {
        IMAGE: "png jpg jpeg gif svg svgz webp ico tif tiff bmp heic avif eps psd",
        "It is sound or video.": "mp3 mp4 m4a wav ogg flac mov avi mkv webm",
        "It is a font.": "woff woff2 otf ttf eot",
        "It is an archive.": "zip tar tgz 7z rar xz bz2 jar",
    }.items()
    for end in endings.split()
}
_HEAD_BYTES = 4096
_START = rb"(?:\xef\xbb\xbf)?"
_BY_CONTENT = {
    IMAGE: re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|"
        + _START
        + rb"(?:\s|<[?!][^>]*+>)*+<svg[\s>]",
        re.DOTALL,
    ),
    "It is a PGP key or signature.": re.compile(rb"-----BEGIN PGP (?!SIGNED)"),
}
_EXPORT = re.compile(
    _START
    + rb"""(?:
      (?:<!--|\.\.)\ Generated\ by\ Epsilon | \#\ generator\ =\ Epsilon
    | \#\ .*:\ glossary\r?\n\s*+
        (?:\*\*Out\ of.*\s*+)?\#\#\ \\?\S{1,4}\s++\#\#\#\ .*\s++\*.*\ \xc2\xb7
    | <!doctype\ html>\s<html[^>]*>\s(?:<meta.*\s)*?
        (?:<meta\ name="generator"\ content="Epsilon">
          | <title>(?:.*:\ glossary|Annotated\ text)</title>\s*<style>\s*:root)
    | (?:\#.*\r?\n)?\#\ Terms\ accepted\ by\ the\ specialist
    | \{"label":\ "[^"]*",\ "pattern":\ .*,\ "id":\ "t[0-9a-f]{6}
    | \{"path":\ "[^"]*",\ "text":\ "(?:[^"\\]|\\.)*+",\ (?:"\w+":\ "[^"]*",\ )*"annotations":
    | (?:term|id|word)(?:\W{1,3}\w+){3,}\W{1,3}exported\b
    | (?:term\Wcount\Wscore\Wstatus | id\Wname\Wstatus\Wusage\W\w+ | id\Wlabel\Wmembers\Wcount
      | word\Wpart_of_speech\Wmeasure | term\Wdefinition\Wlocation\Wdoubtful)\b
    )""",
    re.VERBOSE,
)
"""How exports, annotations and listings start, with or without the mark of their generator."""


def by_name(name: str) -> str:
    return _BY_ENDING.get(ending(name), "")


def unknown_ending(name: str) -> str:
    end = ending(name)
    return f"Epsilon does not read .{end} files." if end else "It is a build file."


def by_content(name: str, data: bytes, in_folder: bool) -> str:
    """Say what else a file is, if anything. Some kinds are read when the user names them."""
    head = data[:_HEAD_BYTES]
    if cause := next((cause for cause, start in _BY_CONTENT.items() if start.match(head)), ""):
        return cause
    if in_folder and data.startswith(b"#!") and not ending(name):
        return PROGRAM
    return EXPORT if in_folder and _EXPORT.match(data) else by_name(name)
