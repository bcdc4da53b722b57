"""Comparisons that several test files make."""

import sqlite3
from contextlib import closing


def pseudo_text(kb, version=None):
    return [[p._replace(number=0) for p in sentence.pieces] for sentence in kb.show(version)]


def listings(kb):
    """Return every listing of knowledge."""
    classes = kb.classes()
    return kb.terms(all=True), kb.entries(kb.terms()), classes, kb.reasons(classes), pseudo_text(kb)


def chain(kb):
    """Return the versions that lead to the head, the root first."""
    versions = [kb.version()]
    while versions[0].parent is not None:
        versions.insert(0, kb.version(versions[0].parent))
    return versions


def sql(statement, path="epsilon.db"):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()
