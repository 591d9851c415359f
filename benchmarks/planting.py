r"""Plants faults in a LaTeX book, at random from a seed. It knows the book only by its markup, and nothing of mathkg.

The sentences and the words are model-written.
"""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

ADJECTIVES = """sturdy frugal brittle snug lanky hollow nimble lavish docile placid stubborn crisp porous gentle thrifty
    candid supple austere tame mild balanced admissible anchored tethered radiant quasi-lucid semi-brisk""".split()  # noqa: SIM905
SYLLABLES = "bla dro fen gri kel mor nup quo ska tre vul zor plo wim".split()  # noqa: SIM905
USES = (
    "Every {term} arises in this way.",
    "Let $X$ be {a}.",
    "Suppose that $Z$ is {a}; then the same argument applies to $Z$.",
    "The same is true of {terms}.",
    "{Terms} behave well under this construction.",
    "This construction turns {a} into another one.",
    "It follows that there is {a} with this property.",
    "In particular, any two {terms} can be compared.",
    "Note that {a} need not be unique.",
    r"\begin{{{lemma}}} The result holds for each {term}. \end{{{lemma}}}",
)
DEFINITIONS = (
    r"{A_marked} is {a_genus} {clause}.",
    r"By {a_marked} we mean {a_genus} {clause}.",
    r"{A_genus} {clause} is called {a_marked}.",
    r"We define {a_marked} to be {a_genus} {clause}.",
)
CRITERIA = (
    r"{A_genus} is {marked} if it has {things}.",
    r"We say that {a_genus} $X$ is {marked} if it admits {things}.",
    r"Let $X$ be {a_genus}. We call $X$ {marked} when it has {things}.",
    r"{A_genus} is said to be {marked} whenever it has {things}.",
)
THINGS = ("exactly two automorphisms", "no proper retracts", "a countable presentation", "at most three idempotents")
RESPELLINGS: tuple[tuple[str, str], ...] = (
    (r"^(co|pre|sub|endo|iso|bi|retro|homo|non)(?=[a-z]{4})", r"\1-"),
    (r"(?<=...)iz(?=e|ation)", "is"),
    (r"(?<=^pull)(?=back)|(?<=^push)(?=out)", "-"),
    (r"(?<=[a-z])-(?=sets?$)", " "),
    (r"^(?:cartesian|abelian)", lambda word: word[0].title()),  # type: ignore[assignment]
    (r"^([a-z]{4})([a-z])(?!\2)([a-z])(?=[a-z]{3})", r"\1\3\2"),
)
_ENVIRONMENT = re.compile(r"\\(begin|end)\{")
_HEADING = re.compile(r"\\(chapter|section)\*?(?:\[.*?\])?\{(.*)")
_NOT_PROSE = re.compile(r"%.*|\$[^$]*\$|\\[A-Za-z]+\*?(?:\[[^]]*\])?(?:\{[^{}]*\})*")


class Book(NamedTuple):
    """`files` are its chapters in order. It marks terms with `mark`, and `nouns` are what it is about."""

    files: tuple[str, ...]
    definition: str
    lemma: str
    mark: str
    nouns: tuple[str, ...]


class Planted(NamedTuple):
    kind: str
    file: str
    line: int
    text: str


@dataclass
class _Line:
    """`added` are the paragraphs to put after it, each with the kind of the finding that is due there, if any."""

    file: str
    text: str
    depth: int
    in_section: bool
    added: list[tuple[str, str]] = field(default_factory=list)
    respelt: bool = False


def plant(book: Book, folder: Path, seed: int, each: int) -> list[Planted]:
    """Rewrites the book's files in `folder`, with `each` faults of each kind."""
    planter = _Planter(book, list(_lines(book, folder)), random.Random(seed))
    steps: list[Callable[[], None]] = [planter.undefined, planter.early, planter.twice, planter.unused, planter.respell]
    for step in steps * each:
        step()
    planted = []
    for file in book.files:
        written: list[str] = []
        for line in (line for line in planter.lines if line.file == file):
            written.append(line.text)
            planted += [Planted("spelling", file, len(written), line.text)] * line.respelt
            for kind, text in line.added:
                written += [text, ""]
                planted += [Planted(kind, file, len(written) - 1, text)] * bool(kind)
        (folder / file).write_text("\n".join(written), encoding="utf-8")
    return planted


def _lines(book: Book, folder: Path) -> Iterator[_Line]:
    for file in book.files:
        depth, in_section = 0, False
        for text in (folder / file).read_text(encoding="utf-8").split("\n"):
            code = re.sub(r"(?<!\\)%.*", "", text)
            depth += sum(1 if edge == "begin" else -1 for edge in _ENVIRONMENT.findall(code.replace("{document}", "")))
            if heading := _HEADING.match(code):
                in_section = heading[1] == "section" and not heading[2].startswith(("Summary", "Exercise"))
            yield _Line(file, text, depth, in_section)


class _Planter:
    def __init__(self, book: Book, lines: list[_Line], chance: random.Random) -> None:
        self.book, self.lines, self.chance = book, lines, chance
        # Between two paragraphs of the main text.
        self.gaps = [n for n, line in enumerate(lines) if not line.text.strip() and not line.depth and line.in_section]
        self.gaps = [n for n in self.gaps if re.search(r"(?:\.|\\end\{\w+\})\s*$", lines[n - 1].text)]
        text = "\n".join(line.text for line in lines).lower()
        self.adjectives = [word for word in chance.sample(ADJECTIVES, len(ADJECTIVES)) if word not in text]
        self.defined = chance.sample(terms := list(self._defined()), len(terms))
        words = Counter(re.findall(r"[a-z]+(?:-[a-z]+)?", _NOT_PROSE.sub(" ", text)))
        own = {word for term, _ in terms for word in term.split()} | {"cartesian", "abelian"}
        self.words = [
            word for word in sorted(own) if words[word] >= 5 and any(re.search(rule, word) for rule, _ in RESPELLINGS)
        ]
        chance.shuffle(self.words)

    def _defined(self) -> Iterator[tuple[str, int]]:
        """The noun phrases that a definition marks after "a" or "an", where that is the first to mark them."""
        text = "\n".join(line.text for line in self.lines)
        for block in re.finditer(rf"(?s)\\begin\{{{self.book.definition}\}}.*?\\end\{{{self.book.definition}\}}", text):
            source = re.sub(
                r"%.*\n\s*|\\index\{.*\}", "", re.sub(r"(?<=\w)%\n(?:%.*\n|\\index.*\n)*(?=\w)", " ", block[0])
            )
            for term in re.findall(rf"\b[Aa]n?\s+\\{self.book.mark}\{{([a-z\s-]+)\}}", source)[:1]:
                term = " ".join(term.split())
                if not re.search(rf"\\{self.book.mark}\{{{term}", text[: block.start()], re.IGNORECASE):
                    yield term, text.count("\n", 0, block.start())

    def _coined(self) -> tuple[str, str]:
        """An adjective, real or made up, and a noun of the book; or a made-up noun."""
        made_up = "".join(self.chance.sample(SYLLABLES, 2))
        noun, choice = self.chance.choice(self.book.nouns), self.chance.random()
        if choice < 0.55 and self.adjectives:
            return self.adjectives.pop(), noun
        return (
            (made_up + self.chance.choice(("ic", "ous", "ive", "ant")), noun) if choice < 0.8 else ("", f"{made_up}oid")
        )

    def _use(self, term: str) -> str:
        terms = (
            re.sub(r"(?:(?<=[^aeiou])y|(?<=shea)f|(?<=s))$", lambda end: {"y": "ie", "f": "ve", "": "e"}[end[0]], term)
            + "s"
        )
        return self.chance.choice(USES).format(
            term=term, a=_a(term), terms=terms, Terms=terms.capitalize(), lemma=self.book.lemma
        )

    def _definition(self, adjective: str, noun: str) -> str:
        things, is_criterion = self.chance.choice(THINGS), bool(adjective) and self.chance.random() < 0.6
        genus = noun if adjective else self.chance.choice(self.book.nouns)
        term = adjective if is_criterion else f"{adjective} {noun}".strip()
        marked = f"\\{self.book.mark}{{{term}}}"
        a_marked = _a(term).replace(term, marked) if len(term) > 2 else marked
        body = self.chance.choice(CRITERIA if is_criterion else DEFINITIONS).format(
            marked=marked, a_marked=a_marked, A_marked="A" + a_marked[1:], a_genus=_a(genus),
            A_genus=_a(genus).capitalize(), things=things, clause=f"that has {things}",
        )  # fmt: skip
        return f"\\begin{{{self.book.definition}}} {body} \\end{{{self.book.definition}}}"

    def _add(self, gap: int, kind: str, text: str) -> None:
        self.lines[gap].added.append((kind, text))

    def undefined(self) -> None:
        term = " ".join(self._coined()).strip()
        for place, gap in enumerate(sorted(self.chance.sample(self.gaps, 3))):
            self._add(gap, "" if place else "undefined", self._use(term))

    def unused(self) -> None:
        self._add(self.chance.choice(self.gaps), "never-used", self._definition(*self._coined()))

    def early(self) -> None:
        """A use in some section before any that has the term: a later one would not be the first."""
        while True:
            term, line = self.defined.pop()
            wanted = re.compile(rf"(?i)\b{term[:-1]}")
            first = next(
                (n for n, each in enumerate(self.lines[:line]) if each.in_section and wanted.search(each.text)), line
            )
            # The book's own nouns are in other planted sentences, which may come earlier still.
            if term not in self.book.nouns and (gaps := [gap for gap in self.gaps if gap < first]):
                return self._add(self.chance.choice(gaps), "used-before-defined", self._use(term))

    def twice(self) -> None:
        term, line = self.defined.pop()
        later = [gap for gap in self.gaps if gap > line] or self.gaps[-1:]
        self._add(self.chance.choice(later), "defined-twice", self._definition("", term))

    def respell(self) -> None:
        word = self.words.pop()
        rule, replacement = self.chance.choice([each for each in RESPELLINGS if re.search(each[0], word)])
        alone = re.compile(rf"(?<= ){word}(?=[ ,.])")
        places = [
            (line, found)
            for line in self.lines
            if word in line.text and line.in_section and not line.depth and not line.respelt
            for found in alone.finditer(_NOT_PROSE.sub(lambda code: "#" * len(code[0]), line.text))
        ]
        if not places:
            return self.respell()
        line, found = self.chance.choice(places)
        line.text = line.text[: found.start()] + re.sub(rule, replacement, word) + line.text[found.end() :]
        line.respelt = True
        return None


def _a(phrase: str) -> str:
    return f"{'an' if phrase[0] in 'aeiou' else 'a'} {phrase}"
