"""A work's sections, blocks and labels while it is being read. Places count pieces of prose, not characters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from operator import attrgetter

from extractors.text import BlockKind
from kg.model.structure import Block, Section, Target
from kg.sources.pointers import OPEN, POINTER, Anchor, Lookup, resolved

SECTION_WORDS = {-1: "Part", 0: "Chapter"}
PROVABLE = ("theorem", "conjecture", "exercise")
# "Proof of the Yoneda lemma", "of Theorem 3"; not "Sketch of proof".
PROOF_OF = re.compile(r"(?i)\bof (?!(?:the |a )?proof)(?:the )?(.+)")


@dataclass(slots=True, eq=False)
class Division:
    """A section, which has a level and no kind, or a block, whose `body` follows its name. `uses` are labels."""

    start: int
    target: Target
    word: str
    number: str
    name: str
    kind: BlockKind | None = None
    level: int = 0
    body: int = 0
    end: int = 0
    labels: list[str] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    proves: str = ""
    follows: "Division | None" = None
    equation: str = ""
    # The number that references print where it has none of its own.
    cited_as: str = ""

    @property
    def has_text(self) -> bool:
        return self.start < self.end

    def __reduce__(self) -> tuple[object, ...]:
        """Several times quicker than the way in which slots are pickled."""
        return Division, _FIELDS(self)


_FIELDS = attrgetter(*(each.name for each in fields(Division)))


class Outline:
    def __init__(self) -> None:
        self.sections: list[Division] = []
        self.blocks: list[Division] = []
        self.open: list[Division] = []
        # Labels of something other than a whole block or section.
        self.places: dict[str, Anchor] = {}
        # Names that lead to a block or a section, and that are no labels of the source's.
        self.aliases: dict[str, Division] = {}
        # At each depth of blocks, the statement that a proof would now belong to.
        self._unproved: dict[int, Division] = {}

    @property
    def current(self) -> Division | None:
        """The innermost open block, or else the latest section."""
        return self.open[-1] if self.open else self.sections[-1] if self.sections else None

    def add_section(self, start: int, end: int, level: int, number: str, title: str, word: str) -> Division:
        target = Target("section", len(self.sections) + 1)
        word = word or SECTION_WORDS.get(level, "Section")
        self.sections.append(Division(start, target, word, number, title, level=level, end=end))
        self._unproved.clear()
        return self.sections[-1]

    def add_block(self, start: int, kind: BlockKind, word: str, number: str, name: str) -> Division:
        block = Division(start, Target("block", len(self.blocks) + 1), word or kind.title(), number, name, kind)
        self.blocks.append(block)
        depth = len(self.open)
        if kind == "proof":
            inside = self.open[-1] if self.open and self.open[-1].kind in PROVABLE else None
            block.follows = self._unproved.pop(depth, inside)
        elif kind in PROVABLE:
            self._unproved[depth] = block
        elif kind not in ("remark", "equation"):
            self._unproved.pop(depth, None)
        if kind != "equation":
            self._unproved.pop(depth + 1, None)
        return block

    def restate(self, block: Division) -> None:
        """A statement is given again, so a proof that follows is its."""
        self._unproved[len(self.open)] = block

    def take_back(self, sections: int, blocks: int) -> None:
        """Keep only so many. The labels of the others still have their numbers."""
        for division in (*self.sections[sections:], *self.blocks[blocks:]):
            self.places.update(dict.fromkeys(division.labels, Anchor(division.number, division.word, division.name)))
            division.end = 0
        if self.blocks[blocks:]:
            self.open = [block for block in self.open if block.target.serial <= blocks]
        del self.sections[sections:], self.blocks[blocks:]

    def anchors(self) -> dict[str, Anchor]:
        """The table of the work's labels, which is all that another work needs to refer to it."""
        table = dict(self.places)
        for division in (*self.sections, *self.blocks):
            target = division.target if division.has_text else None
            for label in division.labels:
                table[label] = Anchor(
                    division.number or division.cited_as, division.word, division.name, target, division.equation
                )
        for alias, division in self.aliases.items():
            table[alias] = Anchor(
                division.number, division.word, division.name, division.target if division.has_text else None
            )
        # A name, a tag or an equation may itself hold a reference, which prints without any in its own text.
        pointing = {label: anchor for label, anchor in table.items() if OPEN in "".join((*anchor[:3], anchor.equation))}
        table |= {label: anchor.with_texts(partial(POINTER.sub, "")) for label, anchor in pointing.items()}
        return table | {
            label: anchor.with_texts(partial(resolved, lookup=table.get)) for label, anchor in pointing.items()
        }

    def finished_sections(self, starts: Sequence[int], ends: Sequence[int], lookup: Lookup) -> Iterator[Section]:
        for division in self.sections:
            span, title = (starts[division.start], ends[division.end]), resolved(division.name, lookup)
            yield Section(
                *span,
                division.level,
                division.target.serial,
                title,
                resolved(division.number, lookup),
                tuple(division.labels),
            )

    def finished_blocks(self, starts: Sequence[int], ends: Sequence[int], lookup: Lookup) -> Iterator[Block]:
        by_name: dict[str, Target | None] = {}
        for division in self.blocks:
            if not division.kind or not division.has_text:
                continue
            if division.kind in PROVABLE:
                own = division.name.lower().removeprefix("the ")
                for name in (own, f"{own} lemma", f"{own} theorem", f"{division.word} {division.number}".lower()):
                    by_name[name] = None if name in by_name else division.target
            uses = (anchor.target for anchor in map(lookup, division.uses) if anchor and anchor.target)
            yield Block(
                starts[division.start],
                ends[division.end],
                division.kind,
                division.target.serial,
                resolved(division.word, lookup),
                resolved(division.number, lookup).strip("()"),
                resolved(division.name, lookup),
                tuple(division.labels),
                proves=_proved(division, by_name, lookup) if division.kind == "proof" else None,
                uses=tuple(dict.fromkeys(uses)),
            )


def _proved(proof: Division, by_name: dict[str, Target | None], lookup: Lookup) -> Target | None:
    """What the author says that it proves, or else the statement just before it."""
    before = proof.follows if proof.follows and proof.follows.has_text else None
    of = PROOF_OF.search(proof.name)
    pointed = (match[2] for match in POINTER.finditer(of[1] if of else "") if match[1] != "citation")
    if label := proof.proves or next(pointed, ""):
        target = anchor.target if (anchor := lookup(label)) else None
        return target if target and target.kind == "block" else None
    if of and not (before and of[1].lower().rstrip(".") == before.word.lower()):
        return by_name.get(of[1].lower().rstrip("."))
    return before.target if before else None
