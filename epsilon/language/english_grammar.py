"""The function words and tags by which English shows how a noun is counted."""

from epsilon.language.grammar import Grammar

GRAMMAR = Grammar().listing("en")
