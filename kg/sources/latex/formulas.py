"""Reading a formula: the author's macros are expanded, and what is no mathematics is taken out.

A macro that draws, or programs the typesetter, stays as it is written. So a formula loses no symbol and gains no code,
and it compiles with the author's preamble.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from extractors.identity.english import word_set
from kg.sources.latex.conditionals import is_unknown_conditional, pass_unknown_conditional
from kg.sources.latex.counters import LENGTH
from kg.sources.latex.expander import EndlessError, Expander
from kg.sources.latex.letters import AT, BLANK_LINE, INTERNAL, JOINT, LETTER, NEWLINE, as_written, spelt
from kg.sources.latex.macros import NO_VALUE, Macro, template
from kg.sources.latex.source import BRACED, Snippet
from kg.sources.pointers import POINTER, pointer

# Each displayed environment, and the one that holds its lines within `$$…$$`.
DISPLAYS = {
    **dict.fromkeys(("equation", "displaymath", "dmath", "math"), ""),
    **dict.fromkeys(("align", "eqnarray", "flalign", "alignat", "xalignat", "IEEEeqnarray"), "aligned"),
    **dict.fromkeys(("gather", "multline"), "gathered"),
}
PICTURES = re.compile(
    r"tikz(?!cd).*|.*picture|circuitikz|xy|diagram|prooftree|forest|mathpar|scope|overpic|asy|ytableau"
)
# How far on the end of an environment is looked for when a blank line comes first.
REACH = 30_000
INLINE, DISPLAY, PARENTHESES, TO_THE_END = "$", "$$", r"\)", ""
# The formula is one environment, and ends with it.
ALONE = "}"

_TOKEN = re.compile(
    rf"\\(?!text\{{[^{{}}\\$%]*+\}})(?:([{LETTER}]++)|(.))|\$|%[^\n]*+(?:{NEWLINE}[ \t]*+)?|{BLANK_LINE.pattern}",
    re.DOTALL,
)
_DOLLAR = re.compile(r"\$")
_UNJOINED = re.compile(rf"(\\[{LETTER}]++){JOINT}++(?=[A-Za-z])")
_WANTS_ARGUMENT = re.compile(r"\\(?:frac|sqrt|bar|vec|dot|(?:wide)?(?:hat|tilde)|(?:over|under)line|math[a-z]++)\s*+\Z")
_ONE_ARGUMENT = re.compile(rf"\\[A-Za-z]++|.|{BRACED}")
_ONLY_MATH = re.compile(r"\s*+\\\(((?:(?!\\[()]).)*+)\\\)\s*+")
_MARK = "\ufdd6"
_MIRRORED = {"leftarrow": "rightarrow", "Leftarrow": "Rightarrow", "mapsfrom": "mapsto", "dashv": "vdash", "ni": "in"}
_MIRRORED |= {right: left for left, right in _MIRRORED.items()} | {"to": "leftarrow"}
_DRAWS = word_set(
    """setbox sbox savebox usebox box copy wd ht dp ooalign oalign halign ialign vbox vtop vrule hrule leaders raise
    lower mathchar char font fontsize usefont catcode mathcode futurelet tokcycle rotatebox reflectbox
    put"""
)


class UnclearError(Exception):
    """The macro, given as the argument, cannot be understood."""


@dataclass(slots=True)
class Row:
    """A line of a display. A `tag` is its own number."""

    labels: list[str] = field(default_factory=list)
    tag: Snippet | None = None
    is_numbered: bool = True


@dataclass(slots=True)
class Formula:
    """`unexpanded` are the macros to leave as they are. `inner` are the environments that are open within it."""

    tex: Expander
    unexpanded: dict[str, int]
    pieces: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=lambda: [Row()])
    footnotes: list[Snippet] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    inner: list[str] = field(default_factory=list)
    in_text: bool = False
    in_picture: bool = False
    is_lenient: bool = False
    is_pure: bool = True
    braces: int = 0
    counted: int = 0
    text: str = ""

    def read(self, closing: str) -> bool:
        """Read up to a sign, or the end of the environment of that name. Says whether it came, in this paragraph."""
        tex, pieces, dollars = self.tex, self.pieces, 0
        frames, idle, was_text = tex.frames, tex.idle, self.in_text
        while True:
            frame = frames[-1]
            for match in _TOKEN.finditer(frame.text, frame.at):
                if match[1] not in idle or match[1] == "text":
                    break
            else:
                pieces += (frame.text[frame.at :], JOINT)
                frame.at = len(frame.text)
                if len(frames) <= tex.floor + 1:
                    return closing == TO_THE_END
                frames.pop()
                continue
            pieces.append(frame.text[frame.at : match.start()])
            frame.at, token = match.end(), match[0]
            if name := match[1] or match[2]:
                tex.caller, tex.called_at = frame, match.start()
                if (ended := self._command(name, closing)) is not None:
                    return ended
            elif token == "$":
                if closing == INLINE or (closing == DISPLAY and not dollars % 2 and tex.take_adjacent(_DOLLAR)):
                    return True
                pieces.append("$" if self.in_picture else (r"\(", r"\)")[dollars % 2])
                dollars += 1
                self.in_text = was_text and not dollars % 2
            elif token[0] == "%":
                pieces.append(JOINT)
            elif closing == TO_THE_END or self._goes_on(self.inner[-1] if self.inner else closing):
                pieces.append(" ")
            else:
                return False

    def _goes_on(self, environment: str) -> bool:
        frame = self.tex.top()
        self.tex.charge(100)
        names = [environment, *(group.name for group in self.tex.groups[-2:])]
        edges = re.compile(rf"\\(begin|end) ?\{{(?:{'|'.join(map(re.escape, names))})\}}")
        edge = edges.search(frame.text, frame.at, frame.at + REACH) if environment[:1].isalpha() else None
        return bool(edge and (self.in_picture or (edge[1] == "end" and environment in edge[0])))

    def _command(self, name: str, closing: str) -> bool | None:
        """True or false if the formula ends here, well or badly."""
        tex = self.tex
        meaning = tex.meanings.get(name)
        if isinstance(meaning, Macro):
            self._expand(name, meaning)
            return None
        if meaning is not None:
            if not meaning.startswith("\\"):
                self.pieces.append(meaning)
                return None
            name = meaning[1:]
        if name in ("begin", "end"):
            return self._begin(closing) if name == "begin" else self._end(closing)
        if name in "[]()" and not self.in_text and closing != TO_THE_END and not self.in_picture:
            if (name, closing) in (("]", DISPLAY), (")", PARENTHESES)):
                return True
            if name == "[" or (name, closing) == ("(", PARENTHESES):
                return False
        if handler := COMMANDS.get(name):
            self.pieces.append(JOINT)
            handler(self)
        elif primitive := tex.vocabulary.expandable.get(name) or tex.vocabulary.actions.get(name):
            self.pieces.append(JOINT)
            self.is_pure = False
            primitive(tex)
        elif not (is_unknown_conditional(name) and pass_unknown_conditional(tex)):
            if name in _DRAWS or (not name.isascii() and INTERNAL.match(f"\\{name}")):
                self.give_up(name)
            self.pieces.append(f"\\{name}")
            needs_work(tex, [name])
        return None

    def _expand(self, name: str, macro: Macro) -> None:
        tex, pieces = self.tex, self.pieces
        if name in self.unexpanded:
            pieces.append(f"\\{name}")
            return
        # As another command's argument, all of the macro's text is that argument.
        is_argument = (
            not macro.parameters and "\\" in (before := "".join(pieces[-2:])) and _WANTS_ARGUMENT.search(before)
        )
        if is_argument and not _ONE_ARGUMENT.fullmatch(macro.body):
            macro = Macro(f"{{{macro.body}}}", standing=macro.standing)
        if not macro.parameters and not needs_work(tex, template(macro.body).names) and "$" not in macro.body:
            tex.charge(len(macro.body))
            pieces += (JOINT, macro.body, JOINT)
            return
        pieces.append(JOINT)
        try:
            tex.expand(name, macro)
        except EndlessError:
            raise UnclearError(tex.caller.macro if INTERNAL.match(f"\\{name}") and tex.caller.macro else name) from None

    def give_up(self, name: str) -> None:
        """Start again without expanding the author's macro that the current command comes from, if there is one."""
        caller = self.tex.caller
        is_own = caller.macro and caller.macro not in self.tex.environments and name not in caller.arguments
        if is_own and not self.is_lenient and not self.in_picture:
            raise UnclearError(caller.macro)

    def _begin(self, closing: str) -> bool | None:
        tex = self.tex
        name = tex.read_name()
        base, macro = name.rstrip("*"), tex.meanings.get(spelt(name))
        if spelt(name) in tex.environments and isinstance(macro, Macro):
            self._expand(spelt(name), macro)
        elif PICTURES.fullmatch(base) and not self.in_picture:
            self.give_up(name)
            if not self.picture(f"\\begin{{{name}}}", name, f"\\end{{{name}}}"):
                return False
            return (closing == ALONE and not self.inner) or None
        elif base == "comment":
            tex.environment(name, verbatim=True)
            tex.arguments("m m")
        elif base in DISPLAYS and closing != TO_THE_END and not self.in_text and not self.in_picture:
            return False
        else:
            self.inner.append(name)
            skip_columns(tex, base)
            self.pieces.append(_edge("begin", name))
        return None

    def _end(self, closing: str) -> bool | None:
        tex = self.tex
        name = tex.read_name()
        if self.inner and self.inner[-1] == name:
            self.pieces.append(_edge("end", self.inner.pop()))
            return (closing == ALONE and not self.inner) or None
        if name == closing:
            return True
        if spelt(name) in tex.environments:
            if any(group.name == name for group in tex.groups):
                tex.push(f"\\end{AT}group{{{name}}}")
            if isinstance(macro := tex.meanings.get(spelt(f"end{name}")), Macro):
                self._expand(spelt(f"end{name}"), macro)
        elif closing != TO_THE_END:
            return False
        return None

    def nested(self, argument: Snippet | str, *, as_text: bool) -> str:
        """An argument, read on its own."""
        outer, was_text, self.pieces, self.in_text = self.pieces, self.in_text, [], as_text
        before = self.tex.enter(argument)
        self.inner.append("{")
        try:
            self.read(TO_THE_END)
            return "".join(self.pieces)
        finally:
            self.tex.leave(before)
            del self.inner[len(self.inner) - 1 - self.inner[::-1].index("{") :]
            self.pieces, self.in_text = outer, was_text

    def picture(self, opening: str, closing: str, ending: str = "") -> bool:
        outer, inner, self.pieces, self.inner, self.in_picture = self.pieces, self.inner, [opening], [], True
        try:
            ended = self.read(closing)
            source = "".join(self.pieces) + ending
        finally:
            self.pieces, self.inner, self.in_picture = outer, inner, False
        self.add_picture(source)
        return ended

    def add_picture(self, source: str) -> None:
        if self.in_picture:
            self.pieces.append(source)
        else:
            self.pictures.append(_tidied(POINTER.sub(r"\\ref{\2}", source)))
            self.pieces.append(_MARK if self.in_text else f"\\text{{{_MARK}}}")

    def finish(self) -> None:
        text, pictures = _tidied("".join(self.pieces)), iter(self.pictures)
        if (len(text) - len(text.rstrip("\\"))) % 2:
            text = text[:-1].rstrip()
        self.text = re.sub(_MARK, lambda _: pointer(next(pictures, ""), "picture"), text) if self.pictures else text
        self.is_pure = self.is_pure and not self.footnotes and self.rows == _PLAIN


_PLAIN = [Row()]


def read_formula(tex: Expander, closing: str, opening: str = "") -> Formula | None:
    """The formula that has just begun, or nothing, and then nothing is read. `opening` is put before it."""
    snapshot, where, depth = tex.snapshot(), (tex.caller, tex.called_at), len(tex.groups)
    unexpanded: dict[str, int] = {}
    was_math, tex.in_math = tex.in_math, True
    try:
        while True:
            formula = Formula(tex, unexpanded, is_lenient=2 in unexpanded.values())
            tex.open_group("$")
            if opening:
                tex.push(opening)
            try:
                if formula.read(closing):
                    formula.finish()
                    return _without_code(formula)
                tex.charge(sum(map(len, formula.pieces)))
                tex.rewind(snapshot)
                return None
            except UnclearError as error:
                unexpanded[error.args[0]] = min(unexpanded.get(error.args[0], 0) + 1, 2)
                tex.charge(sum(map(len, formula.pieces)) + 100)
                tex.rewind(snapshot)
            finally:
                tex.close_groups(depth)
                tex.caller, tex.called_at = where
    finally:
        tex.in_math = was_math


def _without_code(formula: Formula) -> Formula:
    """Where the macro that cannot be understood is the one that began the formula, it is the formula."""
    if formula.is_lenient:
        name = next(name for name, count in formula.unexpanded.items() if count == 2)
        arguments = formula.tex.caller.arguments
        formula.text = f"\\{as_written(name)}" + (
            f"{{{formula.nested(arguments, as_text=False)}}}" if arguments else ""
        )
        formula.text, formula.is_pure = _tidied(formula.text), False
    return formula


def needs_work(tex: Expander, names: frozenset[str] | list[str]) -> bool:
    """Whether a formula with these commands may read otherwise than it is written."""
    if tex.idle.issuperset(names):
        return False
    tex.idle.update(name for name in names if name not in tex.idle and _is_idle(tex, name))
    return not tex.idle.issuperset(names)


def _is_idle(tex: Expander, name: str) -> bool:
    is_busy = name in tex.meanings or name in _BUSY or name in tex.vocabulary.primitives
    return not is_busy and name.isascii() and not is_unknown_conditional(name)


def skip_columns(tex: Expander, environment: str) -> None:
    if environment in ("alignat", "xalignat", "IEEEeqnarray"):
        tex.arguments("m")


def _edge(edge: str, name: str) -> str:
    inner = DISPLAYS.get(name.rstrip("*"), name)
    return f"\\{edge}{{{inner}}}" if inner else JOINT


def _tidied(text: str) -> str:
    return " ".join(as_written(_UNJOINED.sub(r"\1 ", text).replace(JOINT, "")).split())


def _new_row(formula: Formula) -> None:
    """A `\\\\` within braces or an inner environment starts no line of the display."""
    read = "".join(formula.pieces[formula.counted :])
    formula.counted = len(formula.pieces)
    formula.pieces.append("\\\\")
    if "{" not in formula.inner:
        formula.braces += read.count("{") - read.count("\\{") - read.count("}") + read.count("\\}")
        if not formula.braces and not formula.inner and not formula.in_picture:
            formula.rows.append(Row())


def _label(formula: Formula) -> None:
    formula.rows[-1].labels.append(formula.tex.name(formula.tex.arguments("o m")[1]))


def _tag(formula: Formula) -> None:
    formula.rows[-1].tag = formula.tex.arguments("s m")[1]


def _equation_number(formula: Formula) -> None:
    if number := formula.tex.option("(", ")") or (formula.tex.argument() if formula.tex.comes("{") else None):
        formula.rows[-1].tag = Snippet(number.text.strip("()"))


def _unnumbered(formula: Formula) -> None:
    formula.rows[-1].is_numbered = False


def _footnote(formula: Formula) -> None:
    formula.footnotes.append(formula.tex.arguments("o m")[1])


def _text(name: str, specification: str, formula: Formula) -> None:
    """A box becomes `\\text`, or the mathematics that is all it holds."""
    formula.tex.take(_BOX_SIZE if name == "hbox" else _NOTHING)
    content = formula.nested(formula.tex.arguments(specification)[-1], as_text=True)
    if math := _ONLY_MATH.fullmatch(content.replace(JOINT, " ")):
        formula.pieces.append(f"\\({math[1]}\\)" if formula.in_text else f"{{{math[1].strip()}}}")
    elif formula.in_text and specification != "m":
        formula.pieces.append(content)
    elif _is_diagram(content):
        formula.pieces.append(f"{{{content}}}")
    else:
        formula.pieces.append(f"\\{name if specification == 'm' else 'text'}{{{content}}}")


def _is_diagram(text: str) -> bool:
    return text.strip(f" \n{JOINT}").startswith(("\\xymatrix", "\\begin{tikzcd}"))


def _turned(name: str, formula: Formula) -> None:
    """A symbol that is turned means the same, and one that is mirrored does not."""
    formula.give_up(name)
    if name == "rotatebox":
        _text(name, "o m m", formula)
        return
    content = formula.nested(formula.tex.argument(), as_text=True)
    math = _ONLY_MATH.fullmatch(content.replace(JOINT, " "))
    mirrored = _MIRRORED.get(math[1].strip()[1:]) if math else None
    formula.pieces.append(f"\\{mirrored}{JOINT}" if mirrored else f"\\reflectbox{{{content}}}")


def _ensure_math(formula: Formula) -> None:
    content = formula.nested(formula.tex.argument(), as_text=False)
    formula.pieces.append(f"\\({content}\\)" if formula.in_text else f"{{{content}}}")


def _matrix(formula: Formula) -> None:
    settings = formula.tex.take(_XY_SETTINGS)
    content = formula.nested(formula.tex.argument(), as_text=False)
    formula.pieces.append(f"\\xymatrix{settings[0].strip() if settings else ''}{{{content}}}")


def _drawing(name: str, formula: Formula) -> None:
    tex = formula.tex
    formula.give_up(name)
    if name in ("xy", "bfig"):
        ending = "\\endxy" if name == "xy" else "\\efig"
        content = f" {(tex.until(ending) or Snippet('')).text}{ending}"
    elif name in _IMAGES:  # The folder may be the author's own.
        file = tex.name(tex.arguments("s o m")[2]).rpartition("/")[2]
        tex.pictures.add(file)
        content = f"{{{file}}}"
    else:
        settings, options = tex.take(_XY_SETTINGS), tex.arguments("o")[0].text
        body = tex.argument() if tex.comes("{") else tex.until(";") or Snippet("")
        content = f"{settings[0] if settings else ''}{f'[{options}]' * (options != NO_VALUE)}{{{body.text}}}"
    was_picture, formula.in_picture = formula.in_picture, True
    try:
        source = formula.nested(content.removesuffix(ending) if name in ("xy", "bfig") else content, as_text=False)
    finally:
        formula.in_picture = was_picture
    formula.add_picture(f"\\{name}{source}{ending if name in ('xy', 'bfig') else ''}")


def _phantom(formula: Formula) -> None:
    formula.tex.argument()
    formula.pieces.append("{}")


def _reference(formula: Formula) -> None:
    text = formula.tex.argument().text
    formula.pieces.append(text if formula.in_text else f"\\text{{{text}}}")


def _dropping(specification: str, formula: Formula) -> None:
    formula.tex.arguments(specification)


def _nothing(formula: Formula) -> None:
    pass


_BOX_SIZE = re.compile(rf"(?:to|spread){LENGTH.pattern}")
_NOTHING = re.compile("(?!)")
_XY_SETTINGS = re.compile(r"(?:@[^{@\n]{0,30}+\s*+)++")
_IMAGES = ("includegraphics", "includestandalone", "includesvg", "tikzfig", "ctikzfig", "epsfbox", "epsfig")
DRAWINGS = ("tikz", "xygraph", "xy", "bfig", *_IMAGES)
_BOXES = {"parbox": "o o o m m", "raisebox": "m o o m", "makebox": "d() o o m", "framebox": "d() o o m"}
_BOXES |= {"scalebox": "m o m", "resizebox": "s m m m", "colorbox": "o m m", "fcolorbox": "o m m m", "adjustbox": "m m"}
_BOXES |= dict.fromkeys(("rlap", "llap", "clap", "intertext", "shortintertext", "shortstack"), "o m")
_TEXTS = "text mbox hbox fbox textrm textit textbf textsf texttt textsc textup textnormal emph"
_DROPPED = {
    "": """xspace qedhere qed protect relax allowbreak nonscript vcenter hfill hfil hss centering raggedright
        noindent ignorespaces unskip nobreak begingroup endgroup tiny scriptsize footnotesize small normalsize large
        Large par""",
    "o": "linebreak nolinebreak displaybreak pagebreak footnotemark",
    "s o m": "index vspace vphantom color xymatrixcolsep xymatrixrowsep",
    "m m": "setlength addtolength SelectTips",
}
COMMANDS: dict[str, Callable[[Formula], object]] = {
    **{
        name: partial(_dropping, kind) if kind else _nothing
        for kind, names in _DROPPED.items()
        for name in names.split()
    },
    **{name: partial(_text, name, "m") for name in _TEXTS.split()},
    **{name: partial(_text, name, specification) for name, specification in _BOXES.items()},
    **{name: partial(_turned, name) for name in ("rotatebox", "reflectbox")},
    **{name: partial(_drawing, name) for name in DRAWINGS},
    **dict.fromkeys(("kern", "mkern", "mskip", "hskip", "vskip"), lambda formula: formula.tex.take(LENGTH)),
    **dict.fromkeys(("phantom", "hphantom"), _phantom),
    **dict.fromkeys(("nonumber", "notag"), _unnumbered),
    **dict.fromkeys(("eqno", "leqno"), _equation_number),
    "penalty": lambda formula: formula.tex.take(re.compile(r"-?\d++")),
    "\\": _new_row,
    "label": _label,
    "tag": _tag,
    "footnote": _footnote,
    "ensuremath": _ensure_math,
    "xymatrix": _matrix,
    f"reference{AT}": _reference,
}
# Plain words in a formula need no work.
_BUSY = (COMMANDS.keys() | _DRAWS | {"begin", "end"}) - {"text", "\\"}
