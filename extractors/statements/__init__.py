"""Find what a text states of the things that it names: that every A is a B, that X is an example, and so on.

`reading` walks the text and keeps the `scope`. A sentence (`sentences`, `lists`, `asides`) or a definition (`defining`)
is read as `clauses`, whose `predicates` give the traits.
"""

from extractors.statements.reading import find_statements
from extractors.statements.records import Statement, Trait

__all__ = ["Statement", "Trait", "find_statements"]
