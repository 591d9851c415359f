"""SHACL's core constraints, checked a property at a time over columns of numbers, and not node by node."""

from kg.querying.shacl.checking import Failure, failures
from kg.querying.shacl.table import Table

__all__ = ["Failure", "Table", "failures"]
