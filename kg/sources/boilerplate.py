"""What databases and reference managers add to a record, which its authors did not write."""

import re

_YEAR = r"(?:19|20)\d\d"
_SIGN = rf"(?:(?:Crown )?Copyright:? ?)?(?:©|Ⓒ|\\(?:text)?copyright|\([Cc]\)(?= ?{_YEAR}\b))"
# From where a publisher's notice starts to the end of the abstract.
NOTICE = re.compile(
    rf"(?:\{{?{_SIGN}|(?:Crown )?Copyright:? {_YEAR}\b|All rights reserved|Published by Elsevier"
    r"|Copyright of .{1,200}? is the property of|\[(?:ABSTRACT FROM \w+|Copyright\b)|\(Psyc\w+ Database"
    r"|This is an open[ -]access article).{0,700}+\Z",
    re.DOTALL,
)
# Scopus used to put it first: "© 2015 Elsevier Inc. All rights reserved.We prove".
_OF_NOTICE = (
    r"(?:All [Rr]ights|Published by|Ltd|Inc|LLC|Co|KG\w*|GmbH|Press|This (?:is an open|article is|work is))\b"
    r"|[A-Z]\.|(?:[A-Z][\w+&()-]*+,? (?:(?:of|and|for|&) )?)*+[A-Z][\w+()-]*+\."
)
OPENING_NOTICE = re.compile(rf"\s*+{_SIGN}.{{0,300}}?\.(?! ?(?:{_OF_NOTICE})) ?(?=[A-Z$])")
# "Abstract elementary classes" and "Abstract Wiener spaces" are subjects.
LABEL = re.compile(
    r"\s*+(?:(?:Abstract|ABSTRACT|Summary)(?:[:.—–](?!\w\.)|[ \t]*+\r?\n|(?=[A-Z][a-z ]))|(?:ABSTRACT|Abstract) "
    r"(?=(?:We|In|The|This|Let|An?|For|Given|It|By|Using|If)\b))\s*+"
)
PLACEHOLDER = re.compile(
    r"\W*+(?:no abstract(?: (?:is )?(?:available|provided|found))?|abstract (?:is )?(?:not available|unavailable)"
    r"|not available|n/?a|none|null|zbMATH Open Web Interface contents unavailable.*)\W*+",
    re.IGNORECASE,
)
HINTS = ("©", "Ⓒ", "opyright", "(C) ", "(c) ", "ights reserved", "Elsevier", "ABSTRACT", "(Psyc", "access article")

# How readers mark their progress, in the same field as the authors' keywords.
READERS_TAG = re.compile(
    r"(?:[_/@☀-➿⭐\U0001f300-\U0001faff]|#[a-z]).*|[*!]+|to[ _-]?(?:read|do|print|cite|check|review)"
    r"|(?:un)?read|reading|read later|important|favou?rites?|starred|no[ _-]?tag",
    re.IGNORECASE,
)


def is_placeholder(abstract: str) -> bool:
    return bool(PLACEHOLDER.fullmatch(abstract))


def without_boilerplate(abstract: str) -> str:
    """Without a copyright notice or the label "Abstract"; nothing for a placeholder. What is left keeps its offsets."""
    if is_placeholder(abstract):
        return ""
    if any(hint in abstract for hint in HINTS):
        abstract = _blanked(OPENING_NOTICE, abstract)
        abstract = abstract[: notice.start()].rstrip() if (notice := NOTICE.search(abstract)) else abstract
    return _blanked(LABEL, abstract)


def _blanked(opening: re.Pattern[str], text: str) -> str:
    return " " * found.end() + text[found.end() :] if (found := opening.match(text)) else text
