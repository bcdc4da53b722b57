"""Corpora that ship with Epsilon."""
