"""What a user can say about their sources."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """`columns` maps our fields to the user's columns or JSON keys; `format` names the reader for every file."""

    columns: Mapping[str, str] = field(default_factory=dict)
    format: str | None = None
