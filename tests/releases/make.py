"""Make a release's fixtures: small knowledge bases, and what that release read in them.

Usage: python tests/releases/make.py NAME

Run it with the release installed, and commit the folder NAME. Never make a folder again.
"""

import json
import lzma
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from listings import listings

from epsilon import KnowledgeBase, corpora

HERE = Path(__file__).parent


def own_text(name):
    return {name: (HERE / "texts" / name).read_text(encoding="utf-8")}


def class_with(kb, member):
    return kb.trace_term(member).classes[0]


def reviewed(kb):
    """Verdicts of every kind, branches from two roots, and verdicts that no version applied."""
    kb.add_contents(corpora.sample())
    kb.run()
    kb.accept("deck oven", "with a light hand", "bulk fermentation time", note="core")
    kb.accept("banneton", force=True)
    kb.reject("Rack-Ovens", "oven door")
    kb.edit("oven spring", preferred="oven-spring", definition="The first rise in the oven.")
    kb.accept(class_with(kb, "rye flour"))
    kb.rename_class(class_with(kb, "brioche"), "breads")
    kb.reject(class_with(kb, "walnuts"))
    kb.create_class("tools", ["bench scraper", "piping bag", "probe thermometer"])
    kb.add_members("tools", ["proofing basket"])
    kb.create_class("labels", ["batch card", "allergen label"])
    kb.merge_classes(["tools", "labels"], name="equipment")
    kb.split_class("equipment", ["batch card"], name="paper")
    kb.move_members("equipment", ["allergen label"], "paper")
    kb.drop_members(class_with(kb, "ginger"), ["ginger"])
    kb.accept(kb.lexicon("flour", measure="domain"))
    kb.reject(kb.lexicon("oven", measure="domain"))
    kb.run()
    kb.reject("egg wash")
    kb.undo(kb.undo())
    kb.accept("sugar syrup")
    kb.undo()
    kb.add_contents(own_text("clinic.txt"))
    kb.run(cycles=2)
    kb.accept("AIDS", "file system", "creme anglaise")
    kb.run()
    kb.reject("steam injection")
    kb.undo(kb.rollback(forget=True).forgetting)
    kb.accept("first rise")
    kb.reject("spelt flour")
    kb.create_class("spreads", ["pastry cream", "sugar syrup"])


def paused_for_terms(kb):
    kb.add_contents(corpora.sample())
    kb.cycle()
    kb.accept("rye flour", "wheat flour")
    kb.reject("light hand")


def paused_for_classes(kb):
    """A reviewed cycle, with an unattended one abandoned after it."""
    paused_for_terms(kb)
    kb.cycle()
    kb.accept(kb.queue("class", 2))
    kb.run(cycles=2)
    kb.rollback()
    kb.cycle()
    kb.accept("deck oven")
    kb.cycle()
    kb.accept(kb.queue("class", 1))


def adapted(kb):
    """An adapted tagger, a reference, the paper's method, other settings and a pruned branch."""
    kb.add_contents(corpora.sample(), method="paper", window=(2, 1), specificity=0.5)
    kb.run(cycles=1)
    tagged = kb.path.with_name("corrected.pos")
    kb.doubtful_sentences(60, tagged)
    kb.train_tagger(tagged)
    kb.pin_tag("spelt", "JJ")
    frequencies = kb.path.with_name("sweets.csv")
    frequencies.write_text("word,count\nthe,900\ncandied,100\n", encoding="utf-8")
    kb.use_reference(frequencies)
    kb.accept("with a light hand")
    kb.run(cycles=2)
    kb.prune()


def spanish(kb):
    kb.add_contents(own_text("obrador.txt"), language="es")
    kb.run(cycles=2)
    kb.accept("masas madres", "papá", "régimen de temperatura")
    kb.reject("molinillo")
    kb.run(cycles=2)


def main(name):
    os.environ["EPSILON_AUTHOR"] = "specialist"
    (HERE / name).mkdir()
    for make in (reviewed, paused_for_terms, paused_for_classes, adapted, spanish):
        with TemporaryDirectory() as folder, KnowledgeBase(Path(folder, "fixture.db")) as kb:
            make(kb)
            contents = {
                "db": kb.path.read_bytes(),
                "json": json.dumps(listings(kb), ensure_ascii=False).encode(),
            }
        for ending, data in contents.items():
            (HERE / name / f"{make.__name__}.{ending}.xz").write_bytes(lzma.compress(data))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
