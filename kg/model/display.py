"""Counts and shortened text, as the command line and the pages both show them."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def cut(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"
