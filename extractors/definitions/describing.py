"""Whether a sentence that gives a name also says what it names."""

from extractors.definitions.phrasings import Proposal
from extractors.grammar.passage import Passage
from extractors.grammar.shapes import CODE, codes, pattern
from extractors.identity.english import word_set

# "A new framework called X" and "an X is a way of…" say what X is for, not what it is.
VAGUE = word_set(
    """analog analogue approach concept construction framework generalization idea method notion phenomenon
    structure technique thing tool topic variant version way"""
)
_NAMES = "[WE IS BE ALSO MODAL]* [CALL CALLED KNOWN]"
_IN_PASSING = pattern(f"(?: [WHICH THAT WHAT] {_NAMES} | [HEAD FORMULA COMMA OPEN CLOSE AND] ALSO* [CALLED KNOWN] )")
_RESTRICTED = pattern(
    f"""[HEAD FORMULA] COMMA? (?: LINK? WHICH | THAT | SUCH THAT ) (?! {_NAMES} )
    | [HEAD FORMULA] ADVERB? (?: [PARTICIPLE GERUND DEFINED ADJECTIVE] [LINK ARTICLE] | IN A )"""
)
_CONDITION = pattern("[^STOP THAT VERB]* IF | IN NOUN THAT")  # or "in case that"
_OF_A_SYMBOL = pattern("HEAD FORMULA COMMA? ALSO* CALLED")
_EXPLAINED = pattern("QUOTE? ASIDE? COMMA? (?: AS A | TO BE | LINK? WHICH | THAT | SUCH THAT | NAMELY | COLON )")
_BARE_NOUN = pattern("ARTICLE? WORD IS")
_RENAMES = pattern("ARTICLE? WORD{1,4} IS ALSO* (?: CALLED | KNOWN TO? AS ) ALSO? ARTICLE? QUOTE? $")
_ONE_THING = pattern("THE WORD* NOUN FORMULA? OF WORD* PLURAL")  # "the category of rings"
_POINTERS = codes("THIS IT SUCH")
_ARTICLES = codes("ARTICLE")
_CONDITIONAL = pattern("IF | THEN | IN [THIS THAT WHICH SUCH] | ^ [LET GIVEN] | SUCH THAT")
_SHORTENS = frozenset({"just", "simply"})
_EQUATED = pattern(
    "(?P<subject> [^IS FORMULA THIS]*+ (?: (?<! ^ ) THIS [^IS FORMULA]*+ )? ) IS [THAT OF WORD ARTICLE]{0,4} $"
)
_REACH = 14  # tokens before a name in which its description is looked for
_SHORTEST_MEANING = 4  # tokens after a term: "as union." explains nothing


def describes(passage: Passage, sentence: range, proposal: Proposal) -> bool:
    """Whether a name comes with a condition, or with a description before it or after it."""
    shape, keys, about, name = passage.shape, passage.tokens.keys, proposal.about, proposal.lead
    if not proposal.named:
        return sentence.stop - name.stop >= _SHORTEST_MEANING or shape[sentence[-1]] != CODE["STOP"]
    if _CONDITION.match(shape, name.stop, sentence.stop):
        return True
    # Without a condition, "one could say that a set is a presheaf" defines no presheaf.
    if not about or (shape[about.start] == CODE["A"] and CODE["SAY"] in shape[max(about.start - 2, 0) : about.start]):
        return False
    if CODE["SAY"] in shape[max(about.start - 2, 0) : about.start] and not _is_conditional(passage, sentence):
        return False  # "we say that the class of monics is closed under composition" only rewords a fact
    if shape[about.start] == CODE["IT"] and "because" in keys[name.stop : name.stop + 2]:
        return False
    if shape[about.start] in _POINTERS:  # "we call it simply X" shortens a name
        return shape[about.start] != CODE["IT"] or _SHORTENS.isdisjoint(keys[about.start : name.start])
    if shape[about.start] == CODE["FORMULA"]:
        return sentence.start > 0 and CODE["WHAT"] not in shape[about.stop : name.start]
    first = max(min(about.start, name.start - _REACH), sentence.start)
    if keys[about[-1]] in VAGUE or "new" in keys[first : name.start]:
        return False
    if _RESTRICTED.search(shape, first, name.start) or _EXPLAINED.match(shape, name.stop, sentence.stop):
        return True
    if _OF_A_SYMBOL.match(shape, about[-1]):  # "a map $f: X \to Y$, called…"
        return True
    return not (_IN_PASSING.search(shape, about[-1], name.start) or _BARE_NOUN.match(shape, about.start))


def _is_conditional(passage: Passage, sentence: range) -> bool:
    return _CONDITIONAL.search(passage.shape[sentence.start : sentence.stop]) is not None


def is_a_title(passage: Passage, proposal: Proposal) -> bool:
    """Whether emphasis is on a book's title, which has capitals and no article: "*Higher Algebra* is a text on…"."""
    term, words = proposal.term, passage.tokens.words
    if proposal.named or (term.start and passage.shape[term.start - 1] in _ARTICLES):
        return False
    stop = next((stop for first, stop, *_ in passage.emphases if first <= term.start < stop), term.stop)
    long_words = [word for word in words[term.start : stop] if len(word) > 3]
    return len(long_words) > 1 and all(word.istitle() for word in long_words)


def manner(passage: Passage, sentence: range, proposal: Proposal) -> str:
    """Whether a name is given with a condition, or in passing to a thing at hand: "a map, called the trace,"."""
    shape, name = passage.shape, proposal.lead
    if _ONE_THING.match(shape, max(name.start - 1, 0)):
        return "of one thing"
    if not proposal.named or not proposal.about:
        return ""
    if _CONDITION.match(shape, name.stop, sentence.stop):
        return "with a condition"
    if _RENAMES.match(shape, sentence.start, name.start):
        return "only renames"
    is_one_thing = (
        shape[name.start - 1] in (CODE["THE"], CODE["ITS"]) or CODE["THIS"] in shape[sentence.start : name.start]
    )
    return "in passing" if is_one_thing or _IN_PASSING.search(shape, proposal.about[-1], name.start) else ""


def only_announces(passage: Passage, sentence: range, proposal: Proposal) -> bool:
    """Whether this is "The main idea of this chapter is that of X.", which gives a name and no more."""
    equated = _EQUATED.match(passage.shape[sentence.start : proposal.term.start])
    if not equated or sentence.stop - proposal.term.stop > 1 or passage.shape[sentence[-1]] != CODE["STOP"]:
        return False
    return not VAGUE.isdisjoint(passage.tokens.keys[sentence.start : sentence.start + equated.end("subject")])


def points_at_nothing(passage: Passage, sentence: range, proposal: Proposal) -> bool:
    """Whether this is "This is called an X" with no sentence before it."""
    return sentence.start == 0 and proposal.named and passage.shape[0] in _POINTERS
