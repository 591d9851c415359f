"""The usual symbols for the best-known categories."""

import re

_OBJECTS = {
    "Ab": "abelian groups", "AbGrp": "abelian groups", "Ban": "Banach spaces", "Bool": "Boolean algebras",
    "Cat": "small categories", "CMon": "commutative monoids", "CRing": "commutative rings", "Field": "fields",
    "FinGrp": "finite groups", "FinSet": "finite sets", "Frm": "frames", "Grp": "groups", "Grpd": "groupoids",
    "Haus": "Hausdorff spaces", "Hilb": "Hilbert spaces", "Lat": "lattices", "Loc": "locales", "Mon": "monoids",
    "Pos": "posets", "Poset": "posets", "Ring": "rings", "Sch": "schemes", "Set": "sets", "Sets": "sets",
    "sSet": "simplicial sets", "SSet": "simplicial sets", "Top": "topological spaces", "Vect": "vector spaces",
}  # fmt: skip
_SYMBOL = re.compile(r"\$?(?:\\(?:math|text)\w+ ?\{?|\{\\bf |\\)?([A-Za-z]+)\}?\$?")


def standard_category(word: str) -> str:
    """The name of the category that a word or a formula such as $\\mathbf{Grp}$ stands for, if any."""
    objects = _OBJECTS.get(symbol[1]) if (symbol := _SYMBOL.fullmatch(word)) else None
    return f"category of {objects}" if objects else ""
