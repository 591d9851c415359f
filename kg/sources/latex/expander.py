"""What names mean, in nested groups, and the expansion of macros."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from kg.sources.latex.letters import AT, COMMAND, INTERNAL, JOINT, LETTER, as_written, uncommented
from kg.sources.latex.macros import Macro, Standing, read_arguments, specified_parameters, template
from kg.sources.latex.source import CODE, MADE, WRITTEN, Input, Snippet, joined

# Expansions that lead to one another. A loop over a list of this length is cut short.
MAX_EXPANSIONS = 200
EXPANSION_COST = 10
_PLAIN_NAME = re.compile(r"\{([\w:.*-]++)\}")
_IN_EXPANSION = re.compile(rf"\\([{LETTER}]++)[ \t]*+|\\(.)", re.DOTALL)

# A macro, or the token that a name was \let to be.
Meaning = Macro | str
Primitive = Callable[["Expander"], object]


class Vocabulary(NamedTuple):
    """`expandable` primitives put text before the input; `actions` change the state.

    `primitives` are the names of both, and `others` those of the commands that print something.
    """

    expandable: Mapping[str, Primitive]
    actions: Mapping[str, Primitive]
    primitives: frozenset[str]
    conditionals: frozenset[str]
    others: frozenset[str]


@dataclass(slots=True)
class Group:
    """A brace, an environment with its name, or the like. `saved` are the meanings to restore at its end."""

    name: str
    on_close: Callable[[], object] | None = None
    saved: dict[str, Meaning | None] | None = None
    is_open: bool = True


class EndlessError(Exception):
    """A macro that would never stop expanding."""


class Expander(Input):
    """`counters` hold LaTeX's counters and TeX's registers, and `resets` the counters that each sets back to 0."""

    def __init__(self, vocabulary: Vocabulary, meanings: Mapping[str, Meaning]) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.meanings = dict(meanings)
        self.groups: list[Group] = []
        self.counters: dict[str, int] = {}
        self.resets: dict[str, list[str]] = {}
        # Tests made and meanings changed: while this stands still, the same input gives the same result.
        self.decisions = 0
        self.definitions = 0
        # Names that are known to leave a formula as it is, and counters' formats with their macros expanded.
        self.idle: set[str] = set()
        self.formats: dict[str, tuple[int, list[str]]] = {}
        self.endless: dict[str, None] = {}
        self.complaints: dict[tuple[str, str], None] = {}
        self.environments: set[str] = set()
        self.pictures: set[str] = set()
        self.packages: dict[str, list[str]] = {}
        self.standing: Standing = "own"
        self.is_global = self.in_math = self.in_package = False

    def complain(self, cause: str) -> None:
        self.complaints[self.here()[1], cause] = None

    def define(self, name: str, meaning: Meaning, *, globally: bool = False) -> None:
        if self.groups and not (globally or self.is_global):
            group = self.groups[-1]
            group.saved = group.saved or {}
            group.saved.setdefault(name, self.meanings.get(name))
        elif self.groups:
            self.charge(len(self.groups))
            for group in self.groups:
                if group.saved:
                    group.saved.pop(name, None)
        self.meanings[name] = meaning
        self.idle.discard(name)
        self.is_global = False
        self.definitions += 1
        self.decisions += 1

    def meaning(self, token: str) -> Meaning:
        """A token's macro, or else the built-in or unknown token that it stands for."""
        return self.meanings.get(token[1:], token) if token.startswith("\\") else token

    def is_defined(self, token: str) -> bool:
        meaning = self.meaning(token)
        if isinstance(meaning, Macro):
            return meaning.standing != "assumed"
        name = meaning[1:]
        is_register = meaning in self.counters or name.startswith(f"c{AT}")
        return (
            meaning[:1] != "\\" or name in self.vocabulary.primitives or name in self.vocabulary.others or is_register
        )

    def open_group(self, name: str, on_close: Callable[[], object] | None = None) -> Group:
        self.groups.append(group := Group(name, on_close))
        return group

    def close_groups(self, depth: int) -> None:
        """Close all but the outer `depth`."""
        while len(self.groups) > depth:
            self.close_group()

    def close_group(self) -> None:
        group = self.groups.pop()
        group.is_open = False
        for name, meaning in group.saved.items() if group.saved else ():
            self.definitions += 1
            if meaning is None:
                del self.meanings[name]
            else:
                self.meanings[name] = meaning
        if group.on_close:
            group.on_close()

    def arguments(self, specification: str) -> list[Snippet]:
        """Read arguments by xparse's letters, such as "s o m"."""
        return read_arguments(self, specified_parameters(specification))

    def expand(self, name: str, macro: Macro) -> None:
        """Put the body of the macro that was just read before the input. Raises `EndlessError`."""
        caller = self.caller
        _, file, offset, manner = caller.spot(self.called_at)
        # A name that came in by an argument, or after a test, may come round again and still end.
        is_fresh = caller.decisions != self.decisions or manner == WRITTEN or name in caller.arguments
        active = () if is_fresh else caller.active
        is_own = macro.standing == "own"
        if name in self.endless or caller.depth >= MAX_EXPANSIONS or (is_own and name in active):
            raise EndlessError
        pieces, _, internals, typesets = template(macro.body)
        arguments = read_arguments(self, macro.parameters, name) if macro.parameters else []
        if is_own and (typesets or (internals and not all(self.is_defined(f"\\{each}") for each in internals))):
            manner = CODE
        parts = [(arguments[piece:] or [Snippet("")])[0] if isinstance(piece, int) else piece for piece in pieces]
        expansion = joined(parts, (0, file, offset, manner or MADE))
        self.charge(len(expansion.text) + EXPANSION_COST)
        frame = self.push(expansion)
        frame.depth += 1
        frame.active, frame.decisions = (*active, name), self.decisions
        frame.arguments = "".join([argument.text for argument in arguments])
        if is_own and not INTERNAL.match(f"\\{name}"):
            frame.macro = name

    def call(self, name: str, macro: Macro) -> None:
        """As `expand`, but a call that would never end gives nothing, and is reported."""
        try:
            self.expand(name, macro)
        except EndlessError:
            if self.caller.depth >= MAX_EXPANSIONS:
                self.endless[name] = None
            if not self.in_package:
                self.complain(f"the macro \\{as_written(name)} is recursive, and was cut short")

    def expand_token(self, token: str) -> bool:
        """Expand a token that was just read, one step. Says whether it can be expanded."""
        meaning = self.meaning(token)
        if isinstance(meaning, Macro):
            self.call(token[1:], meaning)
        elif primitive := self.vocabulary.expandable.get(meaning[1:]):
            primitive(self)
        else:
            return False
        return True

    def unexpandable(self) -> str:
        """The next token that cannot be expanded."""
        while self.expand_token(token := self.token()):
            pass
        return token

    def expanded(self, tex: Snippet | str) -> str:
        """As `\\edef` has it."""
        text = tex if isinstance(tex, str) else tex.text
        if "\\" not in text:
            return uncommented(text)
        before, pieces = self.enter(uncommented(text)), []
        try:
            while (frame := self.top()).at < len(frame.text):
                match = _IN_EXPANSION.search(frame.text, frame.at)
                pieces.append(Snippet(frame.text[frame.at : match.start() if match else None]))
                frame.at = match.end() if match else len(frame.text)
                if match:
                    self.caller, self.called_at = frame, match.start()
                    token = f"\\{match[1] or match[2]}"
                    if token in (r"\noexpand", r"\protect", r"\unexpanded"):
                        pieces.append(self.argument())
                    elif not self.expand_token(token):
                        pieces.append(Snippet(token))
        finally:
            self.leave(before)
        return joined(pieces).text

    def read_name(self) -> str:
        """The next argument, as a name."""
        frame = self.frames[-1]
        if plain := _PLAIN_NAME.match(frame.text, frame.at):
            frame.at = plain.end()
            return plain[1]
        return self.name(self.argument(long=False))

    def name(self, tex: Snippet | str) -> str:
        """The name of a label, a counter or a file."""
        text = self.expanded(tex)
        if not text:
            return ""
        if "\\" in text or "$" in text or "{" in text:
            text = re.sub(r"[\\${}]", "", COMMAND.sub(r"\1", text))
        return " ".join(as_written(text.replace(JOINT, "")).split())
