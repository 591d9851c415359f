"""From the defined words to a term: "a functor is *faithful* if" defines "faithful functor"."""

import re
from typing import NamedTuple

from extractors.definitions.phrasings import Force, Proposal, proposals_in
from extractors.grammar.kinds import NOT_HEADS, NOT_MODIFIERS, chunk_of, kind_of
from extractors.grammar.passage import Passage
from extractors.grammar.phrases import spelt
from extractors.grammar.shapes import CODE, codes, pattern
from extractors.identity import singular, term_key
from extractors.language.discourse import NOTION_VERBS

_EDGE = codes("DETERMINER QUOTE COMMA STOP COLON SEMICOLON OPEN CLOSE AND OR SUCH ALSO OTHER FORMULA")
_WORD = codes("WORD")
_HEAD = codes("HEAD")
_LINK = codes("LINK")
_DETERMINERS = codes("DETERMINER")
_BEFORE_PREDICATE = codes("IS BE PLURAL")
_COPULAS = codes("IS BE CALLED")
_BETWEEN = pattern("PREPOSITION NUMBER? (?P<things> WORD{0,2} PLURAL )")
_IF = pattern("QUOTE? ASIDE? (?: LINK FORMULA )? COMMA? IF")
_BARE_NAME = pattern("[HEAD COMMA] CALLED QUOTE? $")  # "a system called Coq"
_CUT_SHORT = pattern("A ADJECTIVE+ [OPEN OTHER]")  # "a weak [n,m]-equivalence"
_DANGLING = _EDGE | codes("LINK IF THAT WHICH IS ADVERB")
_BREAK = pattern("[FORMULA COMMA OPEN COLON SEMICOLON STOP QUOTE IS IF THAT WHICH OR]")
_CLAUSE = pattern("(?P<about> FORMULA ) [IS HAS] DETERMINER? | [IS HAS BE] DETERMINER?")
_RESUMED = pattern("(?: FORMULA (?= OF ) | (?<= ADJECTIVE ) ASIDE ) (?P<rest> OF? WORD+ (?: [OF IN] WORD+ )* )")
# "of order $k$", "in degree $p$", "with respect to $B$", "on a site $C$"
_PARAMETER = pattern("(?: OF NOUN | IN HEAD TO? | (?! OF ) LINK ARTICLE WORD+ ) FORMULA")
_OPTIONAL = pattern("OPEN WORD+ CLOSE (?= WORD )")  # "the (forward) image"
_OPTIONAL_BEFORE = pattern("(?: OPEN WORD+ CLOSE | QUOTE )* $")
_AS_A_VERB = pattern("SAID TO (?: [^BE HAS OR]{1,3} OR )? $")
_NO_ADJECTIVE = pattern("NOUN OF | WORD CLOSE WORD")  # "is called *prefix* of $w$", "a (*left*) submodule"
_OWNERS = pattern("OF (?P<owners> WORD{0,3} PLURAL ) (?! WORD )")
_SYMBOL_OF = pattern("(?: SUCH A? | DETERMINER )? WORD{0,5} (?P<noun> NOUN ) FORMULA")
_MEMBERSHIP = {"element": re.compile(r"\\in(?![a-z])|∈"), "subset": re.compile(r"\\subset|[⊂⊆]")}
_POSTPOSED = pattern("HEAD (?: PARTICIPLE | [ADJECTIVE GERUND] TO )")
# The noun after an adjective that is defined: "a *small* category", "a *small* (or *tiny*) category", "a *full* and
# *wide* subcategory".
_NOUNS = pattern(
    """[ADJECTIVE PARTICIPLE GERUND] QUOTE? (?: OPEN? [OR AND] [ADVERB ADJECTIVE PARTICIPLE]+ CLOSE? )?
    (?P<nouns> WORD{0,3} HEAD )"""
)
_LIKE_AN_ADJECTIVE = re.compile(r"^[A-Z]|(?:ive|al|ar|ic|ous|ble|ed|ete|ant|less)$")
_BARE_SYMBOL = re.compile(r"[A-Z]{2,3}|\w{1,3}[_^].+")  # as in plain text: "the powerlocale PX"
_TRAILING = frozenset({"above", "below", "modulo", "relative", "together"})
_ALSO_NOUNS = (" adjoint", " inverse", " dual")  # "is left adjoint to" defines the left adjoint
_NOT_ALONE = frozenset(
    {"axiom", "condition", "law", "lemma", "property", "structure", "theorem", "first", "second", "everything"}
)
OF_EVERY_THEORY = frozenset({"arrow", "element", "homomorphism", "isomorphism", "map", "morphism", "object"})
# The words before a name that make its bearer one of a kind, and not the owner of one or a part of something else.
_IS_ONE = pattern("[^HAS] A QUOTE? $ | [IS CALLED] QUOTE? $")
_RENAMES = pattern("FORMULA? [COMMA OPEN]? IS? ALSO+ [CALLED KNOWN]")
_NOT_A_SUBJECT = codes("LINK THE")
_USAGE_REACH = 4000  # characters around a definition in which other uses of its term are looked for
_LONGEST_TERM = 8
_KIND_REACH = 250  # tokens before a term in which the noun that it qualifies is looked for


class Definiendum(NamedTuple):
    """The term `form`, whose own words are the tokens `words`, and the kind of thing that it names.

    `adjective` is the key of its own words, if they only qualify. `fuller` is a longer name for the same thing.
    """

    key: str
    form: str
    words: range
    genus: str
    adjective: str = ""
    fuller: "Definiendum | None" = None


def definiendum_of(passage: Passage, proposal: Proposal) -> Definiendum | None:
    """The term that a proposal is about, or None if its words make no term."""
    words, about = proposal.term, proposal.about
    if clause := _CLAUSE.match(passage.shape, words.start, words.stop):
        about = range(*clause.span("about")) if clause["about"] else about
        words, proposal = range(clause.end(), words.stop), proposal._replace(named=True)
    is_one_word = proposal.emphasised and len(words) == 1  # and it stays, though taggers take "even" for an adverb
    words, rest = (words, "") if is_one_word else _trimmed(passage, words)
    if not 0 < len(words) <= _LONGEST_TERM or not _may_be_term(passage, words):
        return None
    is_a_tail = passage.shape[max(words.start - 2, 0) : words.start] == CODE["A"] + CODE["FORMULA"]
    if is_a_tail or passage.content.endswith("$- ", 0, passage.tokens.starts[words.start]):
        return None  # "An $n$- groupoid" defines no groupoid, nor "an h covering" a covering.
    kind = _kind(passage, words, about, proposal)
    form = spelt(passage, words) + (rest or _owners(passage, words))
    if passage.tokens.keys[words.start] in NOTION_VERBS and len(words) > 1:
        form = f"{passage.tokens.keys[words.start]} {spelt(passage, words[1:])}"
        return Definiendum(term_key(form), form, words, "")
    if _is_a_verb_phrase(passage, words):
        return None
    genus = kind if _is_genus(passage, proposal) else []
    adjective, fuller = "", None
    if not rest and (nouns := _NOUNS.match(passage.shape, words.stop - 1)):
        form += " " + spelt(passage, range(*nouns.span("nouns")))
    elif proposal.named and kind and _is_possessed(passage, words):
        form, genus = f"{singular(kind[-1])} with {form}", kind
    elif proposal.named and _is_predicate(passage, words, form):
        if kind:
            adjective = term_key(form)
            form, genus = _qualified(passage, words, form, kind)
        elif passage.shape[words[-1]] not in _HEAD or passage.shape[words.start] in _LINK:
            return None
    elif _CUT_SHORT.match(passage.shape, words.start - 1) and not proposal.emphasised:
        return None
    elif len(words) > 1 and _POSTPOSED.match(passage.shape, words.stop - 2):
        form = f"{passage.tokens.words[words[-1]]} {spelt(passage, words[:-1])}"  # "the triangle associated to $f$"
    elif not rest:
        fuller = _fuller(passage, words, form, kind if proposal.named else [])
    key = term_key(form)
    return Definiendum(key, form, words, term_key(" ".join(genus)), adjective, fuller) if key else None


def _kind(passage: Passage, words: range, about: range | None, proposal: Proposal) -> list[str]:
    """The noun that the words may qualify."""
    shape, tokens = passage.shape, passage.tokens
    # "…the language *recognized* by it"
    if (
        shape[words.start - 1 : words.stop] == CODE["NOUN"] + CODE["PARTICIPLE"]
        and shape[words.stop : words.stop + 1] in _LINK
    ):
        return [tokens.words[words.start - 1]]
    if not about or (kind := kind_of(passage, about)) or not (proposal.emphasised and proposal.named):
        return kind if about else []
    if _NO_ADJECTIVE.match(shape, words.stop - 1):
        return []
    if shape[about.start] == CODE["IT"] and (subject := _last_subject(passage, about.start)):
        return kind_of(passage, subject)
    if named := _SYMBOL_OF.match(shape, about.start):  # "a word $w$" is no word of the discourse
        return [tokens.words[named.start("noun")]]
    return [noun for noun, sign in _MEMBERSHIP.items() if sign.search(tokens.words[about.start])][:1]


def _last_subject(passage: Passage, pronoun: int) -> range | None:
    """In "A lens is *vertical* if… It is called *cartesian* if…" both sentences are about lenses."""
    if not (number := passage.sentence_at(pronoun)) or pronoun != passage.sentence_firsts[number]:
        return None
    before = passage.tokens.sentences[number - 1]
    proposals = proposals_in(passage.shape[before.start : before.stop], before.start)
    return next((each.about for each in proposals if each.named and each.force > Force.STATEMENT), None)


def _owners(passage: Passage, words: range) -> str:
    """Every theory has morphisms: in "a *morphism* of quivers" the term is all three words."""
    is_bare = len(words) == 1 and passage.tokens.keys[words.start] in OF_EVERY_THEORY
    owners = _OWNERS.match(passage.shape, words.stop) if is_bare else None
    return f" of {spelt(passage, range(*owners.span('owners')))}" if owners else ""


def _is_a_verb_phrase(passage: Passage, words: range) -> bool:
    """ "Is said to *converge in distribution*" and "goes *forward on objects*" give no name."""
    shape = passage.shape
    is_adverbial = shape[words.start] == CODE["ADVERB"] and len(words) > 1 and shape[words.start + 1] in _LINK
    is_verbal = _AS_A_VERB.search(shape, max(words.start - 6, 0), words.start) is not None
    return is_verbal or (is_adverbial and not passage.tokens.words[words.start].endswith("ly"))


def _is_genus(passage: Passage, proposal: Proposal) -> bool:
    """Whether a proposal makes its term a kind of what it is about.

    "The map $m$ is called the product" and "a category has products if" do not, nor does a mere second name.
    """
    shape, about, first = passage.shape, proposal.about, proposal.lead.start
    if not about:
        return False
    if not proposal.named:
        return shape[first - 1] != CODE["THE"] and not _HEAD.isdisjoint(shape[about.start : about.stop])
    is_subject = shape[about.start] != CODE["THE"] and shape[about.start - 1] not in _NOT_A_SUBJECT
    renames = _RENAMES.match(shape, about.stop, first)
    return is_subject and not renames and _IS_ONE.search(shape, max(first - 3, 0), first) is not None


def _fuller(passage: Passage, words: range, form: str, kind: list[str]) -> Definiendum | None:
    """A noun with its subject, if the text has that too: "an equivalence between categories", "a map is monic"."""
    if between := _BETWEEN.match(passage.shape, words.stop):
        if passage.tokens.words[words.stop] != "between":
            return None
        form, genus = f"{form} of {spelt(passage, range(*between.span('things')))}", ""
    elif kind and _article(passage, words) in _COPULAS and _LIKE_AN_ADJECTIVE.search(form):
        form, genus = f"{form} {singular(kind[-1])}", term_key(" ".join(kind))
    else:
        return None
    key = term_key(form)
    is_used = _occurs(passage, words, form) or any(term_key(entry.name) == key for entry in passage.index)
    return Definiendum(key, form, words, genus) if is_used else None


def _trimmed(passage: Passage, words: range) -> tuple[range, str]:
    """The words before any symbol, and what completes them after it: "morphism $f$ of groupoids"."""
    shape, first, stop = passage.shape, words.start, words.stop
    while first < stop and shape[first] in _EDGE:
        optional = _OPTIONAL.match(shape, first, stop)
        first = optional.end() if optional else first + 1
    rest = ""
    if cut := _BREAK.search(shape, first, stop):
        if resumed := _RESUMED.fullmatch(shape, cut.start(), stop):
            rest = " " + spelt(passage, range(*resumed.span("rest")))
        stop = cut.start()
    if (cut or CODE["THE"] in shape[first:stop] or "with" in passage.tokens.words[first:stop]) and (
        parameter := _PARAMETER.search(shape, first, stop + 1)
    ):
        stop = parameter.start()
    while first < stop and (shape[stop - 1] in _DANGLING or passage.tokens.words[stop - 1] in _TRAILING):
        stop -= 1
    if stop - first > 1 and shape[stop - 2] in _HEAD and _BARE_SYMBOL.fullmatch(passage.tokens.words[stop - 1]):
        stop -= 1
    return range(first, stop), rest


def _may_be_term(passage: Passage, words: range) -> bool:
    shape, tokens = passage.shape, passage.tokens
    chunk = chunk_of(passage, words) or words
    keys = tokens.keys[words.start : words.stop]
    return (
        not _WORD.isdisjoint(shape[words.start : words.stop])
        and keys[0] not in NOT_MODIFIERS
        and "other" not in keys
        and not (len(keys) == 1 and keys[0] in _NOT_ALONE)
        and tokens.keys[chunk[-1]] not in NOT_HEADS
        and shape[chunk[-1]] != CODE["NUMBER"]
        and max(map(len, keys)) > 2
    )


def _is_predicate(passage: Passage, words: range, form: str) -> bool:
    """Whether the words qualify a thing ("flat", "Cohen-Macaulay", "of finite type") rather than name it."""
    shape = passage.shape
    before = _article(passage, words)
    chunk = chunk_of(passage, words)
    head = shape[chunk[-1]] if chunk else ""
    if before in _DETERMINERS or before == CODE["HAS"]:
        return False
    is_of_a_symbol = before == CODE["IS"] and shape[words.start - 2] == CODE["FORMULA"]  # though there are "affines"
    if (
        head == CODE["PLURAL"]
        or form.endswith(_ALSO_NOUNS)
        or (_occurs(passage, words, f"{form}s") and not is_of_a_symbol)
    ):
        return False
    if head != CODE["NOUN"] or before in _BEFORE_PREDICATE:
        return True
    # Taggers take rare adjectives for nouns, but a noun in this place would have its article.
    if _BARE_NAME.search(shape, max(words.start - 3, 0), words.start):
        return False
    return bool(_LIKE_AN_ADJECTIVE.search(passage.tokens.words[chunk[-1]])) or (
        len(words) == 1 and bool(_IF.match(shape, words.stop))
    )


def _is_possessed(passage: Passage, words: range) -> bool:
    """Whether, as in "a category has products if", the term is "category with products" and not "product"."""
    return _article(passage, words) == CODE["HAS"] and CODE["PLURAL"] in passage.shape[words.start : words.stop]


def _article(passage: Passage, words: range) -> str:
    """The class of the word before some words, quotation marks and optional words aside."""
    before = passage.shape[max(words.start - 6, 0) : words.start]
    return _OPTIONAL_BEFORE.sub("", before, 1)[-1:]


def _qualified(passage: Passage, words: range, form: str, kind: list[str]) -> tuple[str, list[str]]:
    """A predicate with the noun that it qualifies: as the text writes them elsewhere, or else in at most two words."""
    kind = [*kind[:-1], singular(kind[-1])]
    if term_key(form).endswith(term_key(kind[-1])):
        return form, kind
    if not _LINK.isdisjoint(passage.shape[words.start : words.stop]):
        return f"{kind[-1]} {form}", kind[-1:]
    choices = [kind[size:] for size in range(len(kind)) if not form.endswith(kind[size])] or [kind]
    attested = (nouns for nouns in choices if _occurs(passage, words, f"{form} {' '.join(nouns)}"))
    is_compound = len(choices[0]) == 2 or (len(choices[0]) > 2 and _is_a_noun(passage, words, kind[-2]))
    nouns = next(attested, kind[-2:] if is_compound else kind[-1:])
    return f"{form} {' '.join(nouns)}", kind


def _is_a_noun(passage: Passage, near: range, word: str) -> bool:
    """A noun before a noun makes one name: a smooth vector field is a vector field, and no field."""
    earlier = range(near.start - 1, max(near.start - _KIND_REACH, -1), -1)
    return next((passage.shape[at] in _HEAD for at in earlier if passage.tokens.words[at] == word), False)


def _occurs(passage: Passage, near: range, phrase: str) -> bool:
    at = passage.tokens.starts[near.start]
    return passage.content.find(phrase, max(at - _USAGE_REACH, 0), at + _USAGE_REACH) >= 0
