"""The nouns that an adjective may stand for, since indexes have few adjectives."""

import re
from collections.abc import Iterator, Mapping

from extractors.grounding.names import FUNCTION_WORDS, everyday_senses
from extractors.identity import term_key

_ADJECTIVE = re.compile(r"(?:ive|al|ar|ic|ous|ble|ed|ete|[ae]nt|less|ian|ful|ite|act)$")
_PROPERTIES = (("ive", "ivity"), ("ble", "bility"), ("al", "ality"), ("ar", "arity"), ("ic", "icity"), ("nt", "nce"))
_USUAL_SHARE = 2 / 3  # of the adjective's uses
# "A ring $R$ is said to be regular if", once markup and hyphens are spaces.
_PREDICATE = re.compile(
    r"\b(?:an?|the) ([a-z]{3,})(?: \S| \$[^$]*\$)? is (?:called |said to be )?([a-z ]+?) (?:if|iff|when|provided)\b"
)


def said_of(key: str, definition: str) -> str:
    """The key of the adjective with the noun that its definition says it of, or "" if there is none.

    >>> said_of("regular", "A ring $R$ is called *regular* if it is so.")
    'regular ring'
    """
    found = _PREDICATE.search(" ".join(re.sub(r"[*_`“”\"-]", " ", definition.lower()).split())) if definition else None
    is_it = found and term_key(found[2]) == key and FUNCTION_WORDS.isdisjoint(found[2].split())
    return term_key(f"{key} {found[1]}") if found and is_it else ""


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
