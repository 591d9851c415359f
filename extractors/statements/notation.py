"""The usual symbols for the best-known categories."""

import re

_OBJECTS = {
    "Ab": "abelian group", "AbGrp": "abelian group", "Ban": "banach space", "Bool": "boolean algebra",
    "Cat": "small category", "CMon": "commutative monoid", "CRing": "commutative ring", "Field": "field",
    "FinGrp": "finite group", "FinSet": "finite set", "Frm": "frame", "Grp": "group", "Grpd": "groupoid",
    "Haus": "hausdorff space", "Hilb": "hilbert space", "Lat": "lattice", "Loc": "locale", "Mon": "monoid",
    "Pos": "poset", "Poset": "poset", "Ring": "ring", "Sch": "scheme", "Set": "set", "Sets": "set",
    "sSet": "simplicial set", "SSet": "simplicial set", "Top": "topological space", "Vect": "vector space",
}  # fmt: skip
_SYMBOL = re.compile(r"\$?(?:\\(?:math|text)\w+ ?\{?|\{\\bf |\\)?([A-Za-z]+)\}?\$?")


def standard_category(word: str) -> str:
    """The key of the category that a word or a formula such as $\\mathbf{Grp}$ names, if it names one."""
    objects = _OBJECTS.get(symbol[1]) if (symbol := _SYMBOL.fullmatch(word)) else None
    return f"category of {objects}" if objects else ""
