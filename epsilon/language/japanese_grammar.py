"""The particles and endings by which Japanese shows a verb's frame."""

from epsilon.language.grammar import Grammar

GRAMMAR = Grammar().listing("ja")
