"""How much text a reader needs around a defining sentence."""

import re
from bisect import bisect_left
from collections.abc import Mapping

from extractors.grammar.passage import Passage, Stretch, stretch_at
from extractors.grammar.shapes import CODE, codes, pattern

# In characters: a screenful for the whole, a few lines for what sets it up or for one item of a list.
LONGEST = 1500
_LONGEST_SET_UP = 700
_LONGEST_CITED = 1000
_LONGEST_ITEM = 300

_SETS_UP = pattern("STOP* ASIDE? ALSO? COMMA? (?: LET | GIVEN [^IS]* $ | WE ALSO? LET )")
_REFERS_BACK = pattern(
    """OPEN? (?: [THIS SUCH IT THEN ITS] | [^IS CALL SAY]{0,8} [LINK IF HAS COMMA] [THIS SUCH]
    | [^IF IS]{0,6} [CALL REFER] TO? [THIS SUCH IT]
    | IF IT | (?: .{0,20} COMMA THEN? )? (?: [THE EVERY] [^IF IS WHICH THAT]{1,6} | FORMULA [^IF]{0,3} )
      IS ALSO* [CALLED KNOWN] [^IF]* $
    | [^IF]* COMMA WHICH IS ALSO* CALLED THE
    | WE MODAL? CALL (?: THE WORD{1,3} )? FORMULA [^IF]* $ )"""
)
# "the above conditions", "as defined above", "the map in the proposition"; not "bounded above" or "lying above $x$".
_CITES = re.compile(
    r"\b(?:(?:the|two|as|defined|given|described|specified|constructed|listed|data|conditions|properties) above"
    r"|(?:in|of) the (?:preceding|previous) |in the (?:proposition|theorem|lemma))"
)
# "the conditions below", "as described below"; not "bounded below".
_CITES_BELOW = re.compile(
    r"\b(?:diagrams?|squares?|conditions?|axioms?|properties|data|rules|equations?|formulas?|list|listed|given|shown|stated"
    r"|described|defined|specified)(?: \([^()]{1,20}\)(?:[–-]+\([^()]{1,8}\))?)? below\b"
)
_LEADS_ON = codes("COLON SEMICOLON COMMA AND OR IF THAT")
_SECOND_HALF = ("Dually", "Similarly", "Likewise")
_STOPPED = re.compile(r"""[.?!](?:[\s$})\]"'”’]|\\end\{\w+\})*$""")
_ENDS_IN_NUMBERING = re.compile(r"(?:[:,;]|\band) \d\.$")  # "such that: 1."
_MARKER = re.compile(r"[•∙*–-]\s|\$\\bullet\$|[(\[]?(?:[A-Za-z]{0,3}\d{1,2}|[a-zA-Z]|[ivx]{1,4})[).\]]\s")
_GOES_ON = re.compile(r"\$\$|[a-z]|(?:These|This data|This means|Such that|Here|That is|In other words|Explicitly)\b")
_EXPLAINS = re.compile(r"\(?(?:This|It|Its|They|Informally|Formally|For instance|For example|Given|Roughly)\b")
_LEAVES_LIST = re.compile(r"(?:We|Note|Notice|Remarks?|Examples?|For example|This|In|Let|One|As|Thus|So|Now|By)\b")


def extent(passage: Passage, number: int, defining: Mapping[int, float], *, phrased: bool) -> tuple[int, int]:
    """The characters of the definition in sentence `number`. `defining` has each defining sentence's confidence.

    A term that is only emphasised, and not `phrased`, needs its whole block or the sentence that explains it.
    """
    sentences = passage.tokens.sentences
    block = stretch_at(passage.definitions, sentences[number][-1])
    if block and not phrased and block.first <= sentences[number].start:
        start, end = passage.tokens.span(block.first, block.stop)
        if end - start <= LONGEST:
            return start, end
    start = passage.tokens.starts[
        max(sentences[_before_list(passage, _first(passage, number, block), number)].start, block.first if block else 0)
    ]
    last = number
    listing = False
    while last + 1 < len(sentences) and _span(passage, last + 1)[1] - start <= LONGEST:
        ahead = sentences[last + 1].start
        said = _said(passage, last)
        if block and ahead >= block.stop:
            if not said.endswith(":"):
                break
            block = None  # a block in a PDF file may seem to end before its list
        if stretch_at(passage.headings, ahead) or passage.shape[ahead] == CODE["STOP"]:
            break
        listing = listing or _opens_list(said)
        stopped = _STOPPED.search(said[-40:]) is not None and not _ENDS_IN_NUMBERING.search(said[-8:])
        if defining.get(last + 1, 0) >= defining[number] and (stopped or not listing):
            break
        explains = last == number and not phrased and _EXPLAINS.match(_said(passage, last + 1))
        if stopped and not explains and not _goes_on(passage, last + 1, listing, block):
            break
        last += 1
    ends_in_marker = last > number and _MARKER.fullmatch(f"{_said(passage, last)} ")
    end = _span(passage, last - bool(ends_in_marker))[1]
    if last == number and _cites_below(passage.content, *_span(passage, number)):
        end = _cited_end(passage, number, start)
    if _CITES.search(passage.content, start, _span(passage, number)[1]):
        return _cited_start(passage, start, end), end
    return start, end


def _cites_below(content: str, start: int, end: int) -> bool:
    return content.find(" below", start, end) >= 0 and bool(_CITES_BELOW.search(content, start, end))


def _cited_end(passage: Passage, number: int, start: int) -> int:
    """Where the text ends that "below" means: with the next list or display, if that fits."""
    sentences, end, in_list = passage.tokens.sentences, _span(passage, number)[1], False
    for later in range(number + 1, len(sentences)):
        first, (opening, stop) = sentences[later].start, _span(passage, later)
        is_item = first in passage.items
        if stop - start > LONGEST or stretch_at(passage.headings, first):
            break
        if in_list and not is_item and passage.content[opening - 1] == "\n":
            break
        in_list = in_list or is_item
        if not in_list and "$$" in _said(passage, later):
            return stop
        end = stop if in_list else end
    return end


def _cited_start(passage: Passage, start: int, end: int) -> int:
    """Where the text starts that "the above" means: at the furthest paragraph that fits, or else sentence."""
    tokens, earliest = passage.tokens, max(end - LONGEST, start - _LONGEST_CITED)
    openings = [start]
    for earlier in range(passage.sentence_at(bisect_left(tokens.starts, start)) - 1, -1, -1):
        first = tokens.sentences[earlier].start
        if tokens.starts[first] < earliest or stretch_at(passage.headings, first):
            break
        openings.append(tokens.starts[first])
    paragraphs = [at for at in openings[1:] if at == 0 or passage.content[at - 1] == "\n"]
    return (paragraphs or openings)[-1]


def _first(passage: Passage, number: int, block: Stretch | None) -> int:
    """The sentence that starts the "Let…" before a definition, or that its "this" refers to."""
    sentences, starts, shape = passage.tokens.sentences, passage.tokens.starts, passage.shape
    first = number
    for earlier in range(number - 1, -1, -1):
        before, own = sentences[earlier], sentences[first]
        too_far = starts[sentences[number].start] - starts[before.start] > _LONGEST_SET_UP
        if too_far or stretch_at(passage.headings, before.start) or (block and before.stop <= block.first):
            break
        if passage.asks(before):
            break
        if is_aside(_said(passage, earlier)):
            continue
        leans = all(is_aside(_said(passage, between)) for between in range(earlier + 1, first)) and (
            _REFERS_BACK.match(shape, own.start, own.stop)
            or shape[before[-1]] in _LEADS_ON
            or (first < number and passage.tokens.words[own.start] in _SECOND_HALF)
            or passage.tokens.words[own.start][0].islower()
        )
        if leans or _SETS_UP.match(shape, before.start, before.stop):
            first = earlier
        elif not block:
            break
    return first


def _before_list(passage: Passage, first: int, number: int) -> int:
    """A definition that leans on the end of a list starts with the sentence that opens the list, if that fits."""
    sentences, starts = passage.tokens.sentences, passage.tokens.starts
    if first == number or sentences[number].start in passage.items or sentences[first].start not in passage.items:
        return first
    opening = first
    while opening > 0 and sentences[opening].start in passage.items:
        opening -= 1
    return opening if starts[sentences[number][-1]] - starts[sentences[opening].start] < LONGEST else first


def is_aside(sentence: str) -> bool:
    """Whether a sentence is all in brackets."""
    return sentence.startswith("(") and sentence.endswith(".)")


def _opens_list(sentence: str) -> bool:
    """Whether a sentence announces what follows, or breaks off before it. A closing "and" only joins two items."""
    breaks_off = sentence[-1] == ":" or (sentence[-1].isalpha() and not sentence.endswith((" and", " or")))
    return breaks_off or "follow" in sentence


def _goes_on(passage: Passage, number: int, listing: bool, block: Stretch | None) -> bool:
    """Whether a sentence after a full stop still belongs to the definition before it."""
    said = _said(passage, number)
    if _GOES_ON.match(said) or (listing and (block or _MARKER.match(said))):
        return True
    gap = passage.content[_span(passage, number - 1)[1] : _span(passage, number)[0]]
    is_item = gap.count("\n") > 1 and len(said) <= _LONGEST_ITEM and not _LEAVES_LIST.match(said)
    before = _said(passage, number - 1)
    return listing and (
        (is_item and not _MARKER.match(before))
        or before.endswith("follows.")
        or _MARKER.fullmatch(f"{before} ") is not None
    )


def _said(passage: Passage, number: int) -> str:
    start, end = _span(passage, number)
    return passage.content[start:end]


def _span(passage: Passage, number: int) -> tuple[int, int]:
    sentence = passage.tokens.sentences[number]
    return passage.tokens.span(sentence.start, sentence.stop)
