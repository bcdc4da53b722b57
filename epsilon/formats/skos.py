"""Terms and classes as a SKOS concept scheme, in Turtle."""

from typing import IO
from urllib.parse import quote

from rdflib import RDF, SKOS, Graph, Literal, Namespace, URIRef

from epsilon.formats.glossary import Glossary, describe_status


def write_skos(glossary: Glossary, file: IO[bytes]) -> None:
    base = Namespace(f"urn:epsilon:{quote(glossary.title, safe='')}:")
    graph = Graph(store="SimpleMemory")
    graph.bind("", base)
    scheme = base["scheme"]
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))

    def say(subject: URIRef, predicate: URIRef, text: str) -> None:
        if text:
            graph.add((subject, predicate, Literal(text, lang=glossary.language)))

    def concept(subject: URIRef, label: str, note: str) -> None:
        graph.add((subject, RDF.type, SKOS.Concept))
        graph.add((subject, SKOS.inScheme, scheme))
        say(subject, SKOS.prefLabel, label)
        graph.add((subject, SKOS.editorialNote, Literal(note, lang="en")))

    def under(narrower: URIRef, broader: URIRef) -> None:
        graph.add((narrower, SKOS.broader, broader))
        graph.add((broader, SKOS.narrower, narrower))

    def class_node(class_id: str) -> URIRef:
        return base[f"class-{quote(class_id, safe='')}"]

    say(scheme, SKOS.prefLabel, glossary.title)
    nodes = {entry.term.text: base[entry.id] for entry in glossary.concepts}
    for entry in glossary.concepts:
        term, node = entry.term, nodes[entry.term.text]
        label = term.preferred or term.text
        supplied = " The preferred form is the specialist's." * bool(term.preferred)
        concept(node, label, describe_status(term) + supplied)
        for other in {term.text, *entry.variants, *entry.abbreviations} - {label}:
            say(node, SKOS.altLabel, other)
        say(node, SKOS.definition, term.definition)
        say(node, SKOS.example, str(entry.example or ""))
        if entry.broader in nodes:
            under(node, nodes[entry.broader])
    nodes |= {e.term.text: nodes[e.long_form] for e in glossary.entries if e.term.text not in nodes}
    for subject in glossary.classes:
        node = class_node(subject.id)
        who = "by the specialist" if subject.status == "accepted" else "automatically"
        concept(node, subject.label, f"A class, accepted {who}.")
        for below in subject.subclasses:
            under(class_node(below.id), node)
        keys = dict(zip(subject.members, subject.keys, strict=True))
        for member in subject.direct_members:
            if member not in nodes:
                nodes[member] = base[glossary.member_ids[keys[member]]]
                concept(nodes[member], member, "A member of a class, not accepted as a term.")
            under(nodes[member], node)
    for node in {*nodes.values(), *(class_node(subject.id) for subject in glossary.taxonomy)}:
        if (node, SKOS.broader, None) not in graph:
            graph.add((scheme, SKOS.hasTopConcept, node))
    graph.serialize(file, format="turtle")
