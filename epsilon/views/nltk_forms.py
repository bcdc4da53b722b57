"""A sentence's analysis in NLTK's classes."""

from collections.abc import Sequence

from nltk import DependencyGraph, FeatStruct

from epsilon.knowledge.analyses import Frame, Reference, Unit, Word


def dependency_graph(words: Sequence[Word]) -> DependencyGraph:
    cells = ((*word[:5], "_", word.head, word.relation, "_", "_") for word in words)
    rows = ["\t".join(map(str, row)) for row in cells]
    return DependencyGraph(rows, cell_separator="\t", top_relation_label="root")


def feature_structure(
    words: Sequence[Word],
    units: Sequence[Unit],
    frames: Sequence[Frame],
    references: Sequence[Reference],
) -> FeatStruct:
    """Return the structure of the main verb, or else of the root, with the others inside it."""
    nodes: dict[int, FeatStruct] = {}

    def node(number: int) -> FeatStruct:
        return nodes.setdefault(number, FeatStruct(PRED=words[number - 1].lemma))

    def add(holder: FeatStruct, name: str, value: FeatStruct) -> None:
        """A second of one name is LOCATION2."""
        names = (f"{name}{count if count > 1 else ''}" for count in range(1, len(words) + 2))
        holder[next(name for name in names if name not in holder)] = value

    # A clause such as "it is late" is known by its root, though its frame is that of "is".
    clauses = {
        words[f.word - 1].head: f.word for f in frames if words[f.word - 1].relation == "cop"
    }
    used = set()
    for frame in frames:
        own = node(frame.word)
        own["PRED"] = frame.verb
        marks = {"PASSIVE": frame.passive, "NEGATED": frame.negated, "MODAL": frame.modal}
        own.update({name: value for name, value in marks.items() if value})
        for argument in frame.arguments:
            number = clauses.get(argument.head, argument.head)
            is_clause = words[argument.head - 1].relation in ("ccomp", "xcomp", "advcl", "csubj")
            number = number if is_clause and number != frame.word else argument.head
            used.add(number)
            add(own, argument.role.upper(), node(number))
            node(number)["TEXT"] = argument.text
            if argument.meaning != argument.head:
                node(number).update(PRED=node(argument.meaning)["PRED"])
                node(number).update(MEASURE=words[argument.head - 1].lemma)
    for unit in (unit for unit in units if unit.head in nodes):
        nodes[unit.head]["TYPE"] = unit.type
    for reference in (reference for reference in references if reference.word in nodes):
        nodes[reference.word]["REFERS"] = reference.antecedent_text
    root = next(word.number for word in words if not word.head)
    top = node(main := clauses.get(root, root))
    for frame in frames:
        if frame.word != main and frame.word not in used:
            add(top, "ALSO", nodes[frame.word])
    return top
