"""The places and the words by which a text looks ahead."""

import re

from kg.drafts.draft import Draft, Sentence

_OPENING = re.compile(
    r"(?i)(?:(?:general|brief|an?) )?(?:abstract|introduction|introductory \w+|preface|foreword|prologue|overview"
    r"|outline|summary|motivation|contents|acknowledge?ments?|contributions?|organi[sz]ation|road ?map|main results?"
    r"|statements? of (?:the )?(?:main )?results?|(?:a )?notes? (?:to|for) the reader|idea)"
    r"(?:$|[.:,]| and | of (?:the|this) )"
)
_PROMISE = re.compile(
    r"(?i)\b(?:(?<!bounded )below|later|soon|shortly|eventually|upcoming|forthcoming|in (?:a moment|due course)"
    r"|(?:we|you|to be)(?: \w+)? (?:will|shall)|(?:we|you)['’]ll|will be \w+ed|yet to|not yet|to be defined"
    r"|(?:next|following|this|later) (?:chapter|section|subsection|lecture|part|definition)s?)\b"
)
FORMAL_BLOCKS = ("theorem", "conjecture", "proof", "definition")


def is_opening(draft: Draft, sentence: Sentence) -> bool:
    """Whether a sentence is in an abstract or an introduction, be it only the text before a chapter's first section."""
    if sentence.is_abstract or any(_OPENING.match(heading.title) for heading in sentence.headings):
        return True
    if sentence.block and sentence.block.kind in FORMAL_BLOCKS:
        return False
    if sentence.headings and sentence.headings[-1].level > 0:
        return False
    later = draft.next_heading(sentence.number)
    return later is not None and (not sentence.headings or later.level > sentence.headings[-1].level)


def promises(draft: Draft, sentence: Sentence) -> bool:
    """Whether a sentence says that something is still to come, or refers to it."""
    ahead = any(target > sentence.number + 1 for target in draft.references.get(sentence.number, ()))
    return ahead or _PROMISE.search(sentence.text) is not None
