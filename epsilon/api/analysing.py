"""Sentence analysis: trees, units, frames and references, and the sketches that they give."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

import numpy as np

from epsilon.api.arguments import Paths, TermName, as_paths, check_sizes, read_options, spelling
from epsilon.api.base import Base, VersionName
from epsilon.errors import EpsilonError, Hint, check_choice
from epsilon.knowledge.analyses import Collocate
from epsilon.knowledge.models import Line, Listing
from epsilon.language import Language, get_language
from epsilon.settings import Settings
from epsilon.views import concordance
from epsilon.views.view import Knowledge

if TYPE_CHECKING:
    from epsilon.analysis.analyser import Guidance
    from epsilon.readers import Reading
    from epsilon.views.parses import ParsedText, Parses
    from epsilon.views.sketch import Sketch

TEXT_NAME = "text"
"""What a string is called in locations."""
COLLOCATES = 8
_CODE = re.compile(r"(?<!`)`[^`\n]+`(?!`)")


class Analysing(Base):
    _parsed_text: "tuple[Knowledge, ParsedText] | None" = None

    def parse(
        self,
        paths: Paths = (),
        *,
        text: str | None = None,
        knowledge: bool = True,
        language: str | None = None,
        input_format: str | None = None,
        store: bool = True,
    ) -> "Parses":
        """Analyse files, folders or a `text`, without adding them.

        The head's terms, lexicon and verdicts guide it, unless `knowledge` is off or there is none.
        """
        from epsilon import annotators
        from epsilon.analysis.analyser import Guidance
        from epsilon.text.tokens import concatenate
        from epsilon.views import annotation, guidance
        from epsilon.views.parses import ParsedText, Parses
        from epsilon.views.sources import Sources
        from epsilon.vocabulary.corpus import build_corpus

        own = self.settings.language if knowledge else Settings().language
        guided = knowledge and language in (None, own) and self.exists()
        head = self._knowledge() if guided and self._position().chain else None
        tongue = get_language(language or own)
        reading = self._read_to_parse(paths, text, tongue, input_format)
        adapted = self._store.resource(self._version("root").inputs["tagger"]) if head else None
        documents, tagger = reading.documents, annotators.tagger(tongue, adapted)
        tokens = concatenate(annotators.annotate(tagger, documents, self._progress))
        if not len(tokens.words):
            raise EpsilonError("There are no words to parse.", "Give some running text.")
        corpus = annotation.corpus_of(head, tokens) if head else build_corpus(tokens, tongue)
        names = [document.path for document in documents]
        corpus, by_name = (
            corpus.replace(paths=names, digests=names),
            dict(zip(names, documents, strict=True)),
        )
        sources = Sources(corpus, lambda wanted, _: [by_name[name] for name in wanted])
        trees = self._trees.of_new(tongue, corpus, documents)
        parsed = ParsedText(tongue, corpus, trees, sources, Guidance())
        if head:
            found = annotation.term_spans(head, corpus, guidance.known_rows(head))
            terms = guidance.TermPlaces(head, *found).among
            guiding = self._guidance(head, None, store)
            parsed = replace(parsed, guidance=guiding, terms=terms, describe=head.terms)
        return Parses(parsed, np.arange(len(corpus.sentences) - 1), reading.skipped)

    def parses(
        self, place: str | None = None, version: VersionName = None, *, store: bool = True
    ) -> "Parses":
        """Return the analysis of the corpus, of one "FILE", or of the sentences at "FILE:LINE".

        The corpus is parsed on first request, on every core, and its trees are kept in the file.
        With `store` off, here and in the other methods, those of a small corpus are not.
        """
        from epsilon.views.parses import Parses

        knowledge = self._quoting(version)
        sources = knowledge.sources
        numbers = sources.sentences() if place is None else np.array(sources.sentences_at(place))
        return Parses(self._own_text(knowledge, version, store), numbers)

    def unparsed(self, version: VersionName = None) -> int:
        """Return how many tokens have to be parsed before the lexicon or a sketch can be shown."""
        return self._trees.unparsed(self._chain(version)[0])

    def write_parses(
        self,
        sentences: "Parses",
        output: str | Path | IO[bytes],
        format: str | None = None,
        *,
        overwrite: bool = False,
    ) -> None:
        """Write analysed sentences as "conllu", "json" or "tree", by default as the name says."""
        from epsilon.formats.parses import WRITERS, write_parses

        check_choice("format", format, WRITERS)
        if not isinstance(output, str | Path):
            return write_parses(sentences, format or "tree", output)
        ending = Path(output).suffix.lower()[1:]
        with self._output(output, overwrite, sentences.paths) as file:
            return write_parses(
                sentences, format or (ending if ending in WRITERS else "tree"), file
            )

    def sketch(
        self,
        term: TermName,
        *,
        verb: bool = False,
        limit: int | None = COLLOCATES,
        store: bool = True,
        version: VersionName = None,
    ) -> list[Collocate]:
        """Return what a term does, what is done to it, its modifiers and its companions.

        Each relation has up to `limit` words, the most typical first.
        """
        check_sizes(limit=limit)
        return self._sketch(self._quoting(version), term, verb, version, store).collocates(limit)

    def sketch_lines(
        self,
        term: TermName,
        relation: str,
        word: str,
        *,
        verb: bool = False,
        limit: int | None = None,
        offset: int = 0,
        store: bool = True,
        version: VersionName = None,
    ) -> Listing[Line]:
        """Return the lines behind one word of a term's sketch."""
        from epsilon.views.sketch import RELATIONS

        check_choice("relation", relation, RELATIONS)
        check_sizes(limit=limit, offset=offset)
        knowledge = self._quoting(version)
        found = self._sketch(knowledge, term, verb, version, store).spans(relation, word)
        found = found.in_reading_order(knowledge)
        return Listing(concordance.lines(knowledge, found[offset:][:limit]), len(found))

    def _sketch(
        self, knowledge: Knowledge, term: TermName, verb: bool, version: VersionName, store: bool
    ) -> "Sketch":
        from epsilon.views.sketch import Sketch

        return Sketch(knowledge, self._own_text(knowledge, version, store), spelling(term), verb)

    def _own_text(self, knowledge: Knowledge, version: VersionName, store: bool) -> "ParsedText":
        from epsilon.views.guidance import TermPlaces
        from epsilon.views.parses import ParsedText

        if (latest := self._parsed_text) is None or latest[0] is not knowledge:
            text = ParsedText(
                knowledge.state.language,
                knowledge.corpus,
                self._trees.required(self._chain(version)[0], store),
                knowledge.sources,
                self._guidance(knowledge, version, store),
                TermPlaces.in_own_corpus(knowledge).among,
                knowledge.terms,
            )
            latest = self._parsed_text = knowledge, text
        return latest[1]

    def _guidance(self, knowledge: Knowledge, version: VersionName, store: bool) -> "Guidance":
        from epsilon.views.guidance import guidance

        facts = partial(self._facts.of, self._version(version), None, keep=store)
        return guidance(knowledge, facts, self._store.position().verdicts)

    def _read_to_parse(
        self, paths: Paths, text: str | None, language: Language, format: str | None
    ) -> "Reading":
        from epsilon.readers import Reading, read_paths
        from epsilon.text.document import Document

        found = as_paths(paths)
        if bool(found) == (text is not None):
            hint = Hint("Give files, or a string with --text.", "Type or paste some text.")
            raise EpsilonError(
                "Both files and a text were given." if found else "There is nothing to parse.", hint
            )
        if text is not None:
            if not isinstance(text, str):
                raise EpsilonError("The text is not a string.", "Join several with blank lines.")
            code = tuple(span.span() for span in _CODE.finditer(text))
            return Reading([Document(TEXT_NAME, text, code=code)], [])
        return read_paths(found, replace(read_options(language), format=format), self._progress)
