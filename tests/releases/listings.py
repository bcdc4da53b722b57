"""What a user can read in a knowledge base, as JSON, by the documented API alone."""

import io
import json
import re
from dataclasses import asdict

STATUSES = ("accepted", "automatic", "candidate", "rejected")
TRACED_CANDIDATES = 10


def listings(kb):
    """Return the listings of every version, and of the head with any pause on it."""
    versions = {version.name: of_version(kb, version.name) for version in kb.log()}
    status = kb.status()
    return _plain(
        {
            "versions": versions,
            "head": of_version(kb, None),
            "log": [_without(asdict(v), "snapshot", "inputs") for v in kb.log()],
            "verdicts": [asdict(verdict) for verdict in kb.verdicts(retracted=True)],
            "standing": [verdict.id for verdict in kb.verdicts()],
            "documents": kb.documents(),
            "status": _without(asdict(status), "head", "outdated") | {"head": status.head.name},
            "tagger": kb.tagger() and asdict(kb.tagger()),
            "class queue": [asdict(p.subject) for p in kb.proposals("class", None)],
            "differences": [asdict(kb.diff(v.parent, v.id)) for v in kb.log() if v.parent],
        }
    )


def of_version(kb, name):
    terms = {status: kb.terms(status=status, version=name) for status in STATUSES}
    traced = [*terms["accepted"], *terms["automatic"], *terms["rejected"]]
    traced += terms["candidate"][:TRACED_CANDIDATES]
    classes = [below for outer in kb.classes(version=name) for below in outer.walk()]
    sentences = kb.show(name)
    return {
        "text": [[str(s.location), s.written(), s.written("paper")] for s in sentences],
        "terms": {status: list(map(asdict, some)) for status, some in terms.items()},
        "classes": list(map(asdict, kb.classes(version=name))),
        "term traces": [_trace(kb.trace_term(term.text, name)) for term in traced],
        "class traces": [_trace(kb.trace_class(subject.id, name)) for subject in classes],
        "line trace": [
            [version.name, [[piece.text for piece in pieces] for pieces in written]]
            for version, written in kb.trace_line(str(sentences[1].location), name).versions
        ],
        "published ids": published_ids(kb, name),
    }


def published_ids(kb, version=None):
    """Return the id that JSON gives each term, as TBX does, and every id in SKOS."""
    files = {format: io.BytesIO() for format in ("json", "skos")}
    for format, file in files.items():
        kb.write(file, format, version=version)
    return {
        "terms": {
            term["term"]: term["id"] for term in json.loads(files["json"].getvalue())["terms"]
        },
        "skos": sorted(set(re.findall(r"(?m)^:(\S+) a ", files["skos"].getvalue().decode()))),
    }


def _trace(trace):
    events = [[event.version.name, event.text] for event in trace.events]
    return asdict(trace) | {"events": events}


def _without(record, *names):
    return {name: value for name, value in record.items() if name not in names}


def _plain(value):
    """Drop the keys by which terms are known in memory: they are no part of what is kept."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in _without(value, "key", "keys").items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
