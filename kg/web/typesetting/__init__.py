"""Users' text as HTML: escaped, with its formulas as MathML and its diagrams as SVG. Start at `prose.py`."""
