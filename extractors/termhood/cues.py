"""The yes-or-no facts recorded about each mention, as bits. The scorer's weights depend on their order.

They are plain integers because `enum.IntFlag` takes ten times as long to combine.
"""

# What the author's markup and phrasing say.
TITLE = 1 << 0
WHOLE_IN_TITLE = 1 << 1
HEADING = 1 << 2
EMPHASISED = 1 << 3
IN_EMPHASIS = 1 << 4
DEFINED = 1 << 5
WEAKLY_DEFINED = 1 << 6
IN_DEFINED = 1 << 7
GENUS = 1 << 8
LINKED = 1 << 9
OPENING = 1 << 10
ABBREVIATED = 1 << 11

# Where it stands in its noun phrase.
WHOLE = 1 << 12
AFTER_MODIFIER = 1 << 13
AFTER_NOUN = 1 << 14
BEFORE_NOUN = 1 << 15
PLURAL = 1 << 16
CONJUNCT = 1 << 17

# The words before the noun phrase.
AFTER_A = 1 << 18
AFTER_THE = 1 << 19
AFTER_POINTER = 1 << 20
AFTER_OF = 1 << 21
AFTER_PREPOSITION = 1 << 22
AFTER_NOTION_OF = 1 << 23
AFTER_NAMING = 1 << 24
AFTER_STUDY = 1 << 25
AFTER_BE = 1 << 26
AFTER_AND = 1 << 27
AFTER_QUOTE = 1 << 28

# The word after it.
BEFORE_OF = 1 << 29
BEFORE_PREPOSITION = 1 << 30
BEFORE_FORMULA = 1 << 31
BEFORE_BE = 1 << 32
BEFORE_STOP = 1 << 33
BEFORE_AND = 1 << 34
BEFORE_ARTICLE = 1 << 35

# Its own shape.
ADJECTIVE = 1 << 36
OF_PHRASE = 1 << 37
OF_ARTICLE = 1 << 38
VERB_PHRASE = 1 << 39
NAMED = 1 << 40
POSSESSIVE = 1 << 41
SYMBOLIC = 1 << 42
LOOSE_FORMULA = 1 << 43
ACRONYM = 1 << 44
HYPHENATED = 1 << 45
ADVERB_FIRST = 1 << 46
PARTICIPLE_FIRST = 1 << 47
GERUND_FIRST = 1 << 48
NOUN_FIRST = 1 << 49
VERBAL_HEAD = 1 << 50
NOUN_BEFORE_ADJECTIVE = 1 << 51
UNPATTERNED = 1 << 52

NAMES = tuple(name.lower() for name in dict(globals()) if name.isupper())

# It names a wiki's page, and so is a concept whatever the scorer, which never sees this, may think.
ENTRY = 1 << 62
