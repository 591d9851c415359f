"""The fuller names that a word may stand for: an adjective's noun, and a noun with what it is of."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from extractors.grounding.names import FUNCTION_WORDS, everyday_senses
from extractors.identity import term_key

_ADJECTIVE = re.compile(r"(?:ive|al|ar|ic|ous|ble|ed|ete|[ae]nt|less|ian|ful|ite|act)$")
_PROPERTIES = (("ive", "ivity"), ("ble", "bility"), ("al", "ality"), ("ar", "arity"), ("ic", "icity"), ("nt", "nce"))
_USUAL_SHARE = 2 / 3  # of the adjective's uses
# "A ring $R$ over a field is said to be regular if", once emphasis and hyphens are spaces and formulas are "#".
_PREDICATE = re.compile(
    r"\b(?:an?|the) (?P<subject>(?:[a-z]{2,} ){1,3}?)(?:(?:#|[a-z]|of|on|in|over|between|from) (?:[^.,;]{0,60}? )??)?"
    r"is (?:called |said to be )?(?P<name>(?:[a-z]+ ){1,3}?)(?:if|iff|when|provided)\b"
)
_OBJECT = re.compile(r"\b(?:an?|the) ([a-z]{3,})(?: #)? of an? ([a-z]{3,}) (?=#|is |[a-z] )")
_FORMULA = re.compile(r"\$[^$]*\$|`[^`]*`")


def said_of(key: str, definition: str) -> list[str]:
    """The keys of the adjective with the noun that its definition says it of, fullest first.

    >>> said_of("regular", "A local ring $R$ over a field is called *regular* if it is so.")
    ['regular local ring', 'regular ring']
    """
    for found in _PREDICATE.finditer(_plain(definition)):
        subject, name = found["subject"].split(), found["name"].split()
        if term_key(found["name"]) == key and FUNCTION_WORDS.isdisjoint(subject + name):
            return [term_key(" ".join([key, *subject[start:]])) for start in range(len(subject))]
    return []


def with_its_object(key: str, definition: str, qualifier: str) -> list[str]:
    """The keys of the name with what its definition or its qualifier says that it is of.

    >>> with_its_object("center", "The *center* of a group $G$ is this.", ""), with_its_object("core", "", "group")
    (['center of group'], ['core of group'])
    """
    nouns = [noun for name, noun in _OBJECT.findall(_plain(definition)) if term_key(name) == key][:1]
    return [term_key(f"{key} of {noun}") for noun in dict.fromkeys([*nouns, qualifier]) if noun]


def usual_nouns(key: str, compounds: Mapping[str, float]) -> Iterator[str]:
    """The keys of the nouns that a technical adjective stands for, likeliest first. "Relative" is no relativity.

    `compounds` has the corpus's names that are the adjective and one noun, each with its share of the adjective's uses.
    An adjective is told by its ending, which some nouns have too: ask only about a name that the indexes lack.

    >>> next(usual_nouns("cocomplete", {"cocomplete category": 0.9})), next(usual_nouns("associative", {}))
    ('cocomplete category', 'associativity')
    """
    if _ADJECTIVE.search(key) and " of " not in key and not everyday_senses(key):
        yield from (name for name, share in compounds.items() if share >= _USUAL_SHARE)
        yield from (key.removesuffix(ending) + noun for ending, noun in _PROPERTIES if key.endswith(ending))
        yield from (f"{key}ness", f"{key} property")


@lru_cache(maxsize=1)
def _plain(definition: str) -> str:
    return " ".join(re.sub(r"[*_“”\"-]", " ", _FORMULA.sub(" # ", definition.lower())).split())
