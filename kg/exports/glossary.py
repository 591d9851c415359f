"""The defined concepts as entries for LaTeX's `glossaries` package."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import fill
from typing import IO
from urllib.parse import quote, unquote

from extractors.identity import term_key
from kg.exports.entries import Entry, entries
from kg.exports.note_names import iri_digest
from kg.exports.request import Request
from kg.exports.tex import commands
from kg.exports.tex.prose import label, prose, words
from kg.store.compression import READ_ERRORS, decompressing

MARK = "% A glossary from mathkg. The next export replaces this file."
_HEAD = r"""
% In the preamble:  \usepackage{glossaries-extra} \input{glossary}
% In the document:  \printunsrtglossary
% The entries are in order. They also work with \usepackage{glossaries} and \makeglossaries.
\makeatletter
\ifx\RequirePackage\@notprerr\else
  \@ifundefined{operatorname}{\RequirePackage{amsmath}}{}
  \@ifundefined{mathbb}{\RequirePackage{amssymb}}{}
\fi
\DeclareRobustCommand*{\mathkglink}[2]{\@ifundefined{href}{#2}{\href{#1}{#2}}}
\DeclareRobustCommand*{\mathkgdiagram}[3]{\ifcsname#1\endcsname\expandafter\@firstoftwo\else\expandafter\@secondoftwo\fi{#2}{#3}}
\DeclareRobustCommand*{\mathkgunicode}[1]{\ifdefined\Umathchar#1\else[\ldots]\fi}
% A symbol that the document lacks shows as its name.
\def\mathkg@provide#1{\@for\mathkg@name:=#1\do{\@ifundefined{\mathkg@name}{%
  \expandafter\edef\csname\mathkg@name\endcsname{\noexpand\mathrm{\mathkg@name}}}{}}}
"""
_SEE_ALSO = ("Broader", "Variant of", "Dual", "Other senses", "Know first")
MOST_SEE_ALSO = 5
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")


def write_glossary(request: Request, out: IO[bytes]) -> None:
    defined = {iri: entry for iri, entry in entries(request).items() if entry.definitions}
    labels = _labels(defined)
    works = {source.work or source.document for entry in defined.values() if (source := entry.definitions[0].source)}
    in_order = sorted(defined.values(), key=lambda entry: labels[entry.term.iri])
    body = "".join(_entry(entry, labels, defined, names_works=len(works) > 1) for entry in in_order)
    out.write(f"{MARK}{_HEAD}{_stand_ins(body)}\\makeatother\n{body}".encode())


def is_a_glossary(path: Path) -> bool:
    """Whether an export wrote a file. Any other TeX file is its author's work."""
    try:
        with decompressing(path) as file:
            return file.read(len(MARK)) in (MARK.encode(), b"")
    except READ_ERRORS:
        return False


def _labels(defined: Mapping[str, Entry]) -> dict[str, str]:
    r"""What `\gls` takes: "faithful-functor". Of concepts that would share one, each has a digest of its IRI too."""
    plain = {iri: "-".join(re.findall("[a-z0-9]+", term_key(entry.term.name))) for iri, entry in defined.items()}
    shared = {name for name, times in Counter(plain.values()).items() if times > 1}
    return {
        iri: name
        if name and (name not in shared or name == defined[iri].term.name.replace(" ", "-"))
        else f"{name}-{iri_digest(iri)}".lstrip("-")
        for iri, name in plain.items()
    }


def _entry(entry: Entry, labels: Mapping[str, str], defined: Mapping[str, Entry], *, names_works: bool) -> str:
    """An entry that the author already has is left as it is."""
    term, own = entry.term, labels[entry.term.iri]
    fields = {"name": label(term.name), "sort": own.replace("-", " ")}
    fields |= {"text": label(term.label)} if term.qualifier else {}
    fields |= {"plural": label(plural)} if (plural := entry.plural) and plural != f"{term.label}s" else {}
    fields["description"] = "\n    ".join(_description(entry, labels, defined, names_works)) + r"\nopostdesc"
    keys = ",\n".join(f"  {key}={{{value}}}" for key, value in fields.items())
    return f"\n\\ifglsentryexists{{{own}}}{{}}{{\\newglossaryentry{{{own}}}{{\n{keys}}}}}\n"


def _description(
    entry: Entry, labels: Mapping[str, str], defined: Mapping[str, Entry], names_works: bool
) -> Iterator[str]:
    text, source, _ = entry.definitions[0]
    yield prose(text)
    if source and names_works:
        yield f"({prose(source.citation)}.)"
    elif source and (place := source.block if source.block and source.block[-1].isdigit() else source.title):
        yield f"({prose(place)}.)"
    if entry.other_names:
        yield rf"\textit{{Also:}} {', '.join(map(label, entry.other_names))}."
    related = dict.fromkeys(iri for heading in _SEE_ALSO for iri in entry.related.get(heading, ()) if iri in labels)
    if see := [rf"\glshyperlink[{{{label(defined[iri].term.name)}}}]{{{labels[iri]}}}" for iri in related]:
        yield rf"\textit{{See also:}} {', '.join(see[:MOST_SEE_ALSO])}."
    for site, page, url in entry.links:
        address = quote(unquote(url), safe="/:+").replace("_", "%5F").replace("~", "%7E").replace("%", r"\%")
        yield rf"\textit{{{site}:}} \mathkglink{{{address}}}{{{words(page)}}}."


def _stand_ins(body: str) -> str:
    """For the commands of packages that the sources had, and that this document may not."""
    used = set(_COMMAND.findall(body))
    lines = [rf"\providecommand{{\{name}}}{{{tex}}}" for name, tex in commands.STAND_INS.items() if name in used]
    names = sorted(filter(str.isalpha, used & commands.symbols() - commands.STAND_INS.keys()))
    listed = fill(" ".join(names), 110).replace(" ", ",").replace("\n", ",%\n  ")
    return "\\AtBeginDocument{%\n" + "".join(f"  {line}%\n" for line in lines) + f"  \\mathkg@provide{{{listed}}}}}\n"
