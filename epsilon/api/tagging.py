"""Adapting the tagger to the corpus's domain."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from epsilon.api.arguments import Paths, as_paths
from epsilon.api.base import Base
from epsilon.errors import EpsilonError
from epsilon.language import Language, get_language

if TYPE_CHECKING:
    from epsilon.language.adaptation import Description, Evaluation, Sentence


@dataclass(frozen=True)
class Training:
    sentences: int
    before: "Evaluation"
    after: "Evaluation"
    """Both on sentences held back from a trial. The tagger that is kept learns from all."""
    kept: bool
    """False if the trial did worse than before, and the tagger was left as it was."""


class Tagging(Base):
    def doubtful_sentences(
        self, limit: int = 200, path: str | Path | None = None, overwrite: bool = False
    ) -> list["Sentence"]:
        """Return the sentences that the tagger is least sure of, and write them for correction."""
        from epsilon.formats.tagged import write_tagged
        from epsilon.language import adaptation

        language, adapted = self._tagger()
        working = self._store.working_documents()
        documents = self._store.documents(list(working), list(working.values()))
        sentences = adaptation.least_sure(language, documents, limit, adapted)
        if path is not None:
            with self._output(path, overwrite) as output, self._remembering(output) as file:
                write_tagged(file, sentences, Path(path).suffix.lower() == ".conllu")
        return sentences

    def train_tagger(self, paths: Paths, rules: bool = False) -> Training:
        """Learn from corrected CoNLL-U or word/TAG text: weights, or else Brill `rules`."""
        from epsilon.language import adaptation

        language, adapted = self._tagger()
        sentences = self._tagged(paths, language)
        learn = adaptation.learn_rules if rules else adaptation.train
        training, held = adaptation.hold_back(sentences)
        if not held:
            raise EpsilonError("One sentence is too few to learn from.", "Give 50 or more.")
        before = adaptation.evaluate(language, held, adapted)
        after = adaptation.evaluate(language, held, learn(language, training, adapted))
        if kept := after.accuracy >= before.accuracy:
            self._set_tagger(learn(language, sentences, adapted))
        return Training(len(sentences), before, after, kept)

    def evaluate_tagger(self, paths: Paths) -> tuple["Evaluation", "Evaluation"]:
        """Score the shipped tagger, then this knowledge base's, against correctly tagged text."""
        from epsilon.language.adaptation import evaluate

        language, adapted = self._tagger()
        sentences = self._tagged(paths, language)
        return evaluate(language, sentences), evaluate(language, sentences, adapted)

    def pin_tag(self, word: str, tag: str | None) -> None:
        """Always give a word this tag. None takes the pin out."""
        from epsilon.language.adaptation import pin

        language, adapted = self._tagger()
        self._set_tagger(pin(language, word, tag, adapted))

    def reset_tagger(self) -> None:
        """Go back to the shipped tagger."""
        self._set_tagger(None)

    def tagger(self) -> "Description | None":
        """Describe the adapted tagger, if there is one: its training, rules and pins."""
        from epsilon.language.adaptation import describe

        _, adapted = self._tagger()
        return describe(adapted) if adapted else None

    def _tagger(self) -> tuple[Language, bytes | None]:
        workspace = self._store.position().workspace
        return get_language(workspace.settings.language), self._store.resource(workspace.tagger)

    def _set_tagger(self, adapted: bytes | None) -> None:
        with self._store.database.building():
            self._store.set_resource("tagger", adapted)
            self._follow_inputs()

    def _tagged(self, paths: Paths, language: Language) -> list["Sentence"]:
        from epsilon.formats.tagged import given_sentences
        from epsilon.readers import ReadOptions, read_paths

        reading = read_paths(as_paths(paths), ReadOptions(language.code, language.encodings))
        if reading.skipped:
            raise EpsilonError(f"Cannot read {reading.skipped[0].path}.", reading.skipped[0].cause)
        return [
            sentence for document in reading.documents for sentence in given_sentences(document)
        ]
