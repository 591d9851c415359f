"""The blocks of a PDF, told from their printed headings, and the words that refer to them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.text import BlockKind
from kg.sources.latex.kinds import kind_of
from kg.sources.pdf.layout import Word

STATEMENT = re.compile(
    r"(?:(?P<before>[\d.]++) )?(?P<word>Definition|Theorem|Lemma|Proposition|Corollary|Conjecture|Example|Remark|Proof"
    r"|Exercise|Notation|Abstract)s?(?: (?P<number>[A-Z]?\.?\d[\d.]*+)|\.|$)",
    re.IGNORECASE,
)
# In bold, any word with such a number is a label: "Construction 1.3.6". So is "Proof", and an exercise's bare number.
NUMBERED = re.compile(r"(?P<word>[A-Z][A-Za-z]++) (?P<number>[A-Z\d]++(?:\.\d++)++\.?)(?!\S)|(?P<proof>Proof)(?!\S)")
EXERCISE = re.compile(r"[A-Z\d]++(?:\.\d++)++\.?")
NAME = re.compile(r"\(([A-Z][^()]{2,80})\)\.?(?!\S)")
PROOF_OF = re.compile(r"Proof of (?:the )?\w+ [\w.]+(?<!\.)[.:]?")
NAME_WORDS = 14
END_OF_PROOF = ("□", "∎", "■", "\x03")
EQUATION_NUMBER = re.compile(r"\(((?:[A-Z]|\d{1,2})(?:\.\d{1,3})*+[a-z]?)\)([,.;:)]*+)")
CITED_NUMBER = re.compile(r"((?:[A-Z]|\d{1,2})(?:\.\d{1,3})*+)((?:\([a-z]++\))?[,.;:)]*+)")
ELSEWHERE = re.compile(r"(?:of|in) (?:\[|(?!Section|Chapter|Appendix|Theorem|Lemma|Definition|Example)[A-Z])")
SECTION_WORDS = {"chapter": "section", "section": "section", "appendix": "section", "§": "section"}


class Label(NamedTuple):
    """A block's heading, which is `length` words long."""

    kind: BlockKind | None
    word: str
    number: str
    name: str
    length: int


def label_of(words: Sequence[Word], *, among_exercises: bool = False) -> Label | None:
    """An abstract's has no kind."""
    opening, is_bold = " ".join(word.text for word in words[:NAME_WORDS]), words[0].font == "bold"
    if among_exercises and is_bold and EXERCISE.fullmatch(words[0].text):
        return Label("exercise", "Exercise", words[0].text.rstrip("."), "", 1)
    if words[0].font and (proof := PROOF_OF.match(opening)):
        return Label("proof", "Proof", "", proof[0].rstrip(".:"), len(proof[0].split()))
    match = STATEMENT.match(opening) or (NUMBERED.match(opening) if is_bold else None)
    # "Theorem 2.1 says…" in the usual type is a sentence.
    if not match or (not words[0].font and re.match(r" ?(?:[a-z,]|\([a-z]\))", opening[match.end() :])):
        return None
    found = match.groupdict()
    word, number = (found["word"] or found["proof"]).title(), found["number"] or found.get("before") or ""
    kind = None if word == "Abstract" else (kind_of(word) or ("remark",))[0]
    name = NAME.match(opening[match.end() :].lstrip()) if kind != "proof" else None
    length = len(match[0].split()) + (len(name[0].split()) if name else 0)
    return Label(kind, word, number.rstrip("."), name[1] if name else "", length)


def key(word: str, number: str) -> str:
    """How a block, section or equation is found by what a reference calls it."""
    word = word.lower().lstrip("([")
    found = kind_of(word) if len(word) > 3 else None
    return f"{found[1] if found else SECTION_WORDS.get(word.removesuffix('s'), word)} {number}"


def references(words: Sequence[Word], known: set[str]) -> Iterator[tuple[int, str, str, str]]:
    """Each word that is the number of something `known`: its place, its key, its number as printed, and what follows.

    A number in a citation, as in "[3, Lemma 2.1]" or "Lemma 2.1 of [3]", is another work's.
    """
    in_citation = False
    for at, word in enumerate(words):
        in_citation = "[" in word.text or (in_citation and "]" not in words[at - 1].text)
        if in_citation or ELSEWHERE.match(" ".join(each.text for each in words[at + 1 : at + 3])):
            continue
        if (match := EQUATION_NUMBER.fullmatch(word.text)) and "." in match[1] and not word.ends_display:
            label, shown = key("equation", match[1]), f"({match[1]})"
        elif at and (match := CITED_NUMBER.fullmatch(word.text)):
            label, shown = key(words[at - 1].text, match[1]), match[1]
        else:
            continue
        if label in known:
            yield at, label, shown, match[2]
