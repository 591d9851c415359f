"""Wordings that mathematicians use interchangeably, standing in for the aliases that an index may lack."""

import re
from collections.abc import Iterator

_SYNONYMS = (
    ("supremum", "least upper bound"),
    ("infimum", "greatest lower bound"),
    ("surjective function", "surjection"),
    ("injective function", "injection"),
    ("bijection", "bijective function", "bijective map", "one to one correspondence"),
    ("terminal object", "final object"),
    ("inverse limit", "projective limit"),
    ("direct limit", "inductive limit"),
    ("abelian group", "commutative group"),
    ("identity element", "neutral element"),
    ("greatest element", "largest element"),
    ("least element", "smallest element"),
    ("field of fraction", "fraction field"),
    ("quotient group", "factor group"),
    ("principle of excluded middle", "law of excluded middle", "excluded middle"),
)
_SAME = {name: tuple(other for other in names if other != name) for names in _SYNONYMS for name in names}

_STATEMENT = "(axiom|theorem|lemma|law|principle|paradox|conjecture)"
_STRUCTURE = "(group|ring|field|module|algebra|monoid|graph|lattice)"
# Each rule needs a modifier, since a bare "map" is no "function".
_RULES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (rf"^{_STATEMENT} of (.+)", r"\2 \1"),
        (rf"^(.+) {_STATEMENT}$", r"\2 of \1"),
        (r" topological space$", " space"),
        (r"^(open|closed|clopen|dense|convex|bounded|finite|countable|measurable) subset$", r"\1 set"),
        (r"^(open|closed|clopen|dense) set$", r"\1 subset"),
        (r" mapping$", " map"),
        (r" map$", " mapping"),
        (r"(ous|jective|monotone|constant|identity|holomorphic|measurable|smooth) map(?:ping)?$", r"\1 function"),
        (r"^monoton(?:e|ic) (?:function|map)$", "monotonic function"),
        (r" arrow$", " morphism"),
        (rf"^{_STRUCTURE} morphism$", r"\1 homomorphism"),
        (rf"^(?:homo)?morphism of {_STRUCTURE}$", r"\1 homomorphism"),
        (rf"^(extension|action|representation|isomorphism) of {_STRUCTURE}$", r"\2 \1"),
        (r"\bposet$", "partially ordered set"),
        (r"^(total|linear|partial)ly ordered set$", r"\1 order"),
        (r"(al|ar|ic|well|dense|strict) ordering$", r"\1 order"),
        (r" covering$", " cover"),
        (r"\b(monoidal|cartesian|dagger) (closed|compact) category$", r"\2 \1 category"),
        (r"\b(closed|compact) (monoidal|cartesian|dagger) category$", r"\2 \1 category"),
        (r"model category structure", "model structure"),
        (r"^infinity (?=category|topos|functor|operad)", "(infinity,1) "),
    )
)
# One search that spares most keys all the rules.
_ANY_RULE = re.compile(rf"{_STATEMENT}|al space|set$|map|arrow|morphism|ring$| of |closed|compact|model|infinity|monot")


def rewordings(key: str) -> Iterator[str]:
    """The keys of other ways to say the same.

    >>> list(rewordings("choice axiom")), list(rewordings("compact topological space"))
    (['axiom of choice'], ['compact space'])
    """
    yield from _SAME.get(key, ())
    if _ANY_RULE.search(key):
        yield from (pattern.sub(replacement, key) for pattern, replacement in _RULES if pattern.search(key))
