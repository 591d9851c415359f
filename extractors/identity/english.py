"""English plurals, prefixes and spellings, as mathematics uses them."""

import re
from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    """A list that is written as words between spaces."""
    return frozenset(words.split())


# Prefixes that some authors close up and others hyphenate. The loose ones also stand as words: "Mac Lane".
LOOSE_PREFIXES = word_set("anti bi co hyper mac multi non pre pseudo quasi semi sub super ultra")
PREFIXES = LOOSE_PREFIXES | word_set(
    "auto contra di eigen endo equi hemi homo infra inter intra iso meta micro op ortho para poly post pro re sesqui "
    "tetra trans tri un uni"
)
# Second halves that are written both ways: "pull-back", "point-wise".
SUFFIXES = word_set("back forward off out up wise zag")
PREPOSITIONS = word_set("at between by for from in of on over to under with without")
# First halves of names: the van Kampen theorem is no "Kampen theorem".
PARTICLES = word_set("de del della den der di du la le mac van von")

_PREFIX_RUN = re.compile(f"(?:{'|'.join(sorted(PREFIXES, key=lambda prefix: (-len(prefix), prefix)))})+")
_PLURAL_ENDINGS = {
    "sheaves": "sheaf", "halves": "half", "shelves": "shelf", "plices": "plex", "trices": "trix",
    "vertices": "vertex", "indices": "index", "hedra": "hedron", "automata": "automaton", "topoi": "topos",
    "cosmoi": "cosmos", "spectra": "spectrum", "theses": "thesis", "lyses": "lysis", "ominoes": "omino",
    "nuclei": "nucleus", "calculi": "calculus", "mmata": "mma", "schemata": "schema",
}  # fmt: skip
_PLURALS = {
    **{word[:-2] + "i": word for word in word_set(
        "annulus cactus focus locus radius rhombus stimulus syllabus terminus torus")},
    **{word[:-2] + "a": word for word in word_set(
        "compactum continuum curriculum equilibrium extremum infimum maximum minimum momentum optimum residuum stratum "
        "supremum vacuum criterion phenomenon skeleton")},
    **{word + "e": word for word in word_set(
        "abscissa amoeba antenna formula hyperbola lacuna lamina lemma parabola tessera")},
    **{word[:-2] + "es": word for word in word_set("axis basis crisis diagnosis")},
    **{word[:-2] + "ices": word for word in word_set("apex appendix helix radix vortex")},
    **{word + "es": word for word in word_set("echo hero veto zero")},
    **{word + "s": word for word in word_set("avalanche cache cookie epi menu movie niche tranche")},
    "children": "child", "corpora": "corpus", "feet": "foot", "genera": "genus", "knives": "knife",
    "leaves": "leaf", "logoi": "logos", "men": "man", "quizzes": "quiz", "tableaux": "tableau", "teeth": "tooth",
}  # fmt: skip
# Singulars in -s that take -es.
_IN_S = word_set("alias atlas bias canvas chaos cosmos gas lens logos topos tripos")
_UNCHANGING = word_set("""
    series species news always perhaps whereas sometimes besides towards does gros isosceles ponens tollens
    mathematics semantics pragmatics mechanics statistics acoustics kinetics logistics politics ethics
    kinematics combinatorics economics linguistics robotics genetics electronics asymptotics
    archimedes bayes connes descartes erdos gibbs hopkins jones lucas pythagoras rees reynolds
    sims stokes thales thomas tits waals wiles williams""")
_VERB_IN_USE = re.compile(r"(?:[aeo]|f|ab|cc|xc|ten|^m|am|^|^mis|over)uses$")


@lru_cache(maxsize=1 << 15)
def singular(word: str) -> str:
    """The singular of a plural noun, in the case that it was written in; any other word as it is.

    >>> singular("presheaves"), singular("Topoi"), singular("PROPs"), singular("semantics")
    ('presheaf', 'Topos', 'PROP', 'semantics')
    """
    lower = word.lower()
    base = _singular(lower)
    if base == lower:
        return word
    if word.isupper():
        return base.upper()
    shared = next((i for i, (old, new) in enumerate(zip(lower, base, strict=False)) if old != new), len(base))
    return word[:shared] + base[shared:]


def _singular(word: str) -> str:
    if not word.endswith(("s", "i", "a", "ae", "n", "x", "t", "th")):
        return word
    run = _PREFIX_RUN.match(word)
    for cut in range(run.end() + 1 if run else 1):
        prefix, stem = word[:cut], word[cut:]
        if prefix and not _PREFIX_RUN.fullmatch(prefix):
            continue
        if stem in _IN_S or stem in _UNCHANGING:
            return word
        if stem in _PLURALS:
            return prefix + _PLURALS[stem]
        if stem.endswith("es") and stem[:-2] in _IN_S:
            return word[:-2]
    if word.endswith(tuple(_PLURAL_ENDINGS)):
        return next(word.removesuffix(end) + base for end, base in _PLURAL_ENDINGS.items() if word.endswith(end))
    if (
        len(word) < 4
        or not word.endswith("s")
        or word.endswith(("ss", "us", "is", "topos", "dynamics", "physics", "informatics"))
    ):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes", "tzes", "toposes")):
        return word[:-2]
    return word[:-2] if word.endswith("uses") and not _VERB_IN_USE.search(word) else word[:-1]


_ISE = re.compile(r"(?<=...)(?<![aeouw])is(?=(?:e|ed|er|ing|able|ability|ation|ational)$)|(?<=ly)s(?=e$|e[dr]$|ing$)")
_ALWAYS_ISE = re.compile(r"(?:c|v|pr|^ar|prem|prom|surm|dem|expert|advert|treat|parad|franch|desp)is")
_BRITISH = re.compile(
    r"(fib|cent|met)re(?=$|wise$|d$)|(colo|neighbo|behavio|labo|flavo|favo)ur|(label|model|level|travel|cancel)l(?=ed|ing)"
    r"|(analog|catalog)ue$|(program)me$"
)


def american(word: str) -> str:
    """The American spelling of a lower-case singular."""
    if _ISE.search(word) and ("icis" in word or "tivis" in word or not _ALWAYS_ISE.search(word)):
        word = _ISE.sub(lambda ending: ending[0].replace("s", "z"), word)
    return _BRITISH.sub(_respell, word)


def _respell(match: re.Match[str]) -> str:
    if match[1]:
        return match[1] + ("ere" if match.string.endswith("d") else "er")
    return match[2] + "r" if match[2] else match[3] or match[4] or match[5]
