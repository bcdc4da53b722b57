"""Symbols, pseudo-texts, counting and concordances."""
