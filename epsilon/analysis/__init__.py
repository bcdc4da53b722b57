"""Sentence analysis, as SOLOMON has it: trees, units, frames and references."""
