"""The evidence for each kind of fact, in plain words."""

from epsilon.knowledge.facts import Fact
from epsilon.lexicon.facts import NONE, UNKNOWN

_CLAUSES = {"THATCOMP": "a that-clause", "TOCOMP": "an infinitive", "INGCOMP": "a gerund"}


def _figure(fact: Fact, name: str) -> int:
    return round(fact.figures.get(name) or 0)


def _share(fact: Fact, of: str = "uses") -> str:
    return f"{fact.count:,} of {fact.trials:,} {of}"


def domain(fact: Fact) -> str:
    here, general = fact.figures["per_million"], fact.figures["reference_per_million"]
    if not here or not general:
        return f"occurs {fact.count:,} times, and never in the reference"
    times = here / general
    rounded = f"{times:,.0f}" if times >= 10 else f"{times:.1f}"
    return f"occurs {fact.count:,} times, {rounded} times as often as in the reference"


def category(fact: Fact) -> str:
    return f"is {'an' if fact.value[0] in 'aeiou' else 'a'} {fact.value} in {_share(fact)}"


def multiword(fact: Fact) -> str:
    return f"{phrase(fact)} (association ratio {fact.score:.1f})"


def phrase(fact: Fact) -> str:
    return f"accounts for {_share(fact)} of its rarest word"


def preposition(fact: Fact) -> str:
    if fact.value == NONE:
        return f"no preposition stands out in {fact.trials:,} uses"
    return f'takes "{fact.value}" in {_share(fact)} (association ratio {fact.score:.1f})'


def complement(fact: Fact) -> str:
    if fact.value == NONE:
        return f"no kind of clause stands out in {fact.trials:,} active uses"
    return f"takes {_CLAUSES[fact.value]} in {_share(fact, 'active uses')}"


def transitivity(fact: Fact) -> str:
    if fact.value == UNKNOWN:
        return f"too little to tell from {fact.trials} uses"
    return f"has an object or is passive in {_share(fact)}"


def countability(fact: Fact) -> str:
    plural, counted = _figure(fact, "plural"), _figure(fact, "counted_singular")
    bare = _figure(fact, "bare_singular")
    seen = f"of {plural + _figure(fact, 'singular'):,} uses, {plural:,} are plural, "
    seen += f'{counted:,} have "a" or the like and {bare:,} go without an article'
    idioms = plural + counted + bare - fact.trials
    seen += f" ({idioms:,} put down to a set phrase)" * (idioms > 0)
    return f"too little to tell: {seen}" if fact.value == UNKNOWN else seen


def partitive(fact: Fact) -> str:
    plural, numbered = _figure(fact, "plural"), _figure(fact, "after_number")
    linked, measuring = _figure(fact, "before_of"), _figure(fact, "measuring")
    signs = [f"measures out another noun {measuring:,} times"] * (measuring > 1)
    if numbered or linked:
        signs.append(
            f'of {plural:,} plurals, {numbered:,} follow a number and {linked:,} lead to "of"'
        )
    return "too little to tell: " * (fact.value == UNKNOWN) + "; ".join(signs)


def argument(fact: Fact) -> str:
    role = f"{fact.measure}s" if "-" not in fact.measure else "nouns with this preposition"
    terms = _figure(fact, "terms")
    return _share(fact, role) + (f", as {terms} different terms" if terms > 1 else "")
