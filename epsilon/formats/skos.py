"""Terms and classes as a SKOS concept scheme, in Turtle."""

import re
from typing import IO
from urllib.parse import quote

from rdflib import DCTERMS, RDF, SKOS, Graph, Literal, Namespace, URIRef

from epsilon.formats.glossary import Glossary, describe_status


def write_skos(glossary: Glossary, file: IO[bytes]) -> None:
    base = Namespace(f"urn:epsilon:{quote(glossary.title, safe='')}:")
    graph = Graph(store="SimpleMemory")
    graph.bind("", base)
    scheme = base["scheme"]
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))

    def say(subject: URIRef, predicate: URIRef, text: str, language: str = "") -> None:
        if text:
            tag = re.sub(r"[^A-Za-z0-9]+", "-", language or glossary.language).strip("-")
            graph.add((subject, predicate, Literal(text, lang=tag)))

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
    say(scheme, SKOS.editorialNote, glossary.warning, "en")
    nodes = {text: base[quote(id, safe="")] for text, id in glossary.ids.items()}
    for each, entry in glossary.described:
        node, forms = base[quote(each.id, safe="")], glossary.forms(each)
        label = each.name if forms and not forms[each.name] else ""
        supplied = " The preferred form is the specialist's." * bool(
            each.lead and each.lead.preferred
        )
        concept(node, label, describe_status(each) + supplied)
        nodes[each.id] = node
        for form, deprecated in forms.items():
            if form != label:
                say(node, SKOS.hiddenLabel if deprecated else SKOS.altLabel, form)
        led = set()
        for term in sorted(each.translations, key=lambda term: term.status != "preferred"):
            usable = term.status not in ("deprecated", "undecided")
            first = usable and term.language.lower() not in led
            led.update([term.language.lower()] * first)
            say(
                node,
                SKOS.prefLabel if first else SKOS.altLabel if usable else SKOS.hiddenLabel,
                term.text,
                term.language,
            )
        say(node, SKOS.definition, each.definition)
        say(node, DCTERMS.subject, each.subject_field)
        fields = each.fields | {
            f"{t.text}: {n}": value for t in each.terms for n, value in t.fields.items()
        }
        for note in (each.note, *map(": ".join, fields.items())):
            say(node, SKOS.note, note)
        if each.cells:
            graph.add((node, SKOS.notation, Literal(each.id)))
        if entry:
            say(node, SKOS.example, str(entry.example or ""))
            if nodes.get(entry.broader, node) != node:
                under(node, nodes[entry.broader])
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
