"""A text that is no part of a graph, read as a build would read it. No file is opened, whatever it names."""

import re

from extractors.identity.formulas import FORMULA
from kg.sources.fields import TEX, WINDOWS_PATH, clean_field
from kg.sources.files import in_memory
from kg.sources.latex.letters import PERCENT
from kg.sources.latex.works import read_work
from kg.sources.prose import Body

# In an abstract that was typed into a form, "50%" and the "%20" of an address open no comment.
_PER_CENT = re.compile(r"(?<=\d)%|(?<=\d )%(?= of\b)|(?<=[^\s\\])%(?=[0-9A-F]{2})")
_COMMENT = re.compile(r"(?<!\\)%")
_COMMENT_LINE = re.compile(r"^[ \t]*%", re.MULTILINE)


def read_pasted(text: str) -> Body:
    """LaTeX as a file is read, and anything else as a record's abstract. Origins count the characters of `text`."""
    source = _PER_CENT.sub(PERCENT, text)
    has_comment = _COMMENT_LINE.search(source) or (_COMMENT.search(source) and FORMULA.search(source))
    if WINDOWS_PATH.search(text) or not (has_comment or TEX.search(FORMULA.sub(" ", text))):
        return clean_field(text)
    # The reader takes a byte order mark for no character, so one that the text starts with would shift its offsets.
    content = source.replace("\ufeff", " ").encode(errors="replace")
    body = read_work(in_memory("text.tex", "text.tex", content, lambda _: None)).prose.finish()
    return body._replace(text=body.text.replace(PERCENT, "%"))
