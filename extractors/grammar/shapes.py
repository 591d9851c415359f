"""A text's shape: one character for each token's word class, so that a phrasing is a regular expression.

Patterns name the classes in capitals, as in `BE ADVERB* CALLED`. A position in the shape is a token's index.
"""

import re
from string import ascii_letters

from extractors.text import REFERENCE_TAG, Tokens

# The words that definitions turn on have classes of their own, whatever the tagger takes them for.
_BY_WORD = {
    "A": "a an",
    "THE": "the",
    "ITS": "its their",
    "THIS": "this these",
    "EVERY": "every each any all some no both either another",
    "SUCH": "such",
    "SO": "so",
    "IS": "is are",
    "BE": "be",
    "NOT": "not never",
    "OF": "of",
    "IN": "in with",
    "TO": "to",
    "AS": "as",
    "BY": "by",
    "IF": "if when whenever iff provided",
    "THAT": "that",
    "WHICH": "which where whose whom wherein satisfying having",
    "WHAT": "what",
    "THEN": "then here",
    "AND": "and while whereas but",
    "OR": "or resp. resp respectively a.k.a. aka",
    "WE": "we one",
    "IT": "it they them",
    "LET": "let suppose assume fix consider",
    "RECALL": "recall",
    "CALLED": "called termed named dubbed",
    "CALL": "call calls dub",
    "SAID": "said",
    "SAY": "say says",
    "KNOWN": "known referred",
    "REFER": "refer",
    "DEFINED": "defined",
    "DEFINE": "define",
    "DEFINES": "defines",
    "DENOTED": "denoted written",
    "GIVEN": "given",
    "MEAN": "mean means meant understand understood",
    "CONSISTS": "consists consist comprises",
    "HAS": "has have satisfies satisfy admits admit",
    "NAMELY": "i.e. i.e ie",
    "ALSO": "also often sometimes usually commonly simply just now further more precisely briefly shortly "
    "frequently likewise similarly only equivalently thus therefore hence always",
    "COMMA": ", -- --- — –",
    "OPEN": "( [",
    "CLOSE": ") ]",
    "COLON": ":",
    "SEMICOLON": ";",
    "STOP": ". ? !",
    "QUOTE": "` `` ' '' \" “ ” ‘ ’",
    "BULLET": r"• $\bullet$ ∙",
}
_BY_TAG = {
    "NOUN": "NN NNP FW",
    "PLURAL": "NNS NNPS",
    "ADJECTIVE": "JJ JJR JJS AFX",
    "ADVERB": "RB RBR RBS",
    "PARTICIPLE": "VBN VBD",
    "GERUND": "VBG",
    "NUMBER": "CD",
    "POSSESSIVE": "POS",
    "PREPOSITION": "IN RP",
    "VERB": "VB VBP VBZ",
    "MODAL": "MD",
}
_CLASSES = [*_BY_WORD, *_BY_TAG, "FORMULA", "OTHER"]
# Accented letters, which mean nothing in a regular expression and keep the shape at one byte a token.
CODE = {name: chr(0xC0 + number) for number, name in enumerate(_CLASSES)}

_WORD_CODES = {
    **dict.fromkeys(ascii_letters, CODE["FORMULA"]),  # plain text has no dollars: a letter on its own is a symbol
    # Taggers take these for verbs.
    **dict.fromkeys(("set", "coring", "hyperring", "semiring", "subring", "subsemiring"), CODE["NOUN"]),
    **{form: CODE[name] for name, words in _BY_WORD.items() for word in words.split() for form in (word, word.title())},
}
_TAG_CODES = {tag: CODE[name] for name, tags in _BY_TAG.items() for tag in tags.split()}
_TAG_CODES[REFERENCE_TAG] = CODE["FORMULA"]  # It stands where a symbol may: "the map of Lemma 4.2 is called…"

_UNIONS = {
    "HEAD": "NOUN PLURAL",
    "WORD": "NOUN PLURAL ADJECTIVE ADVERB PARTICIPLE GERUND NUMBER POSSESSIVE",
    "ARTICLE": "A THE",
    "DETERMINER": "A THE ITS THIS EVERY",
    "LINK": "OF IN TO AS BY PREPOSITION",
}
_PHRASES = {
    "HEDGE": "[ALSO ADVERB THEN]{0,3}+",
    "ASIDE": "(?: OPEN (?: [^OPEN CLOSE] | OPEN [^OPEN CLOSE]{0,9}+ CLOSE ){0,30}+ CLOSE )",
    # "finite group", "category of fractions", "stack in groupoids"
    "TERM": """(?: WORD{1,7}+ (?: (?<= ADJECTIVE ) ASIDE WORD{1,4}+ )?
        (?: OF (?! NOUN [FORMULA NUMBER] ) WORD{0,3} HEAD (?! WORD ) | IN WORD{0,3} PLURAL (?! WORD ) ){0,2} )""",
    # What may stand between a subject's head and its verb: "$F$ from a category $C$ to $D$, written $F_*$,"
    "TRAIL": "(?: STEP{0,30} (?: COMMA [^COMMA IS]{1,16}+ COMMA STEP{0,20} ){0,2} )",
    "NEAR": "(?: STEP{0,30}? (?: COMMA [^COMMA IS]{1,16}+ COMMA STEP{0,20}? ){0,2}? )",  # the same, as short as can be
    # No two of these match the same tokens, or a failing match would take exponential time.
    "STEP": """(?: [LINK AND OR DEFINED DENOTED GIVEN] DETERMINER? | [PARTICIPLE GERUND] DETERMINER | ASIDE
        | [WORD FORMULA QUOTE ALSO] | (?<= FORMULA ) [COLON OTHER]{1,3}+ FORMULA | COMMA (?= [FORMULA OR IS] ) )""",
}


def pattern(notation: str) -> re.Pattern[str]:
    """Compile a regular expression over shapes. White space is free, and group names are in lower case."""
    return re.compile("".join(_spell(notation).split()))


def codes(names: str) -> frozenset[str]:
    """The characters of the classes that `names` lists."""
    return frozenset(CODE[name] for union in names.split() for name in _UNIONS.get(union, union).split())


def shape_of(tokens: Tokens) -> str:
    of_word, of_tag, formula, other = _WORD_CODES.get, _TAG_CODES.get, CODE["FORMULA"], CODE["OTHER"]
    shape = "".join(
        [
            of_word(word) or (formula if word[0] in "$\\" and word[-1] in "$)]" else of_tag(tag, other))
            for word, tag in zip(tokens.words, tokens.tags, strict=True)
        ]
    )
    shape = _NO_PRONOUN.sub(CODE["NUMBER"], _NO_ARTICLE.sub(formula, shape))
    return _NO_VERB.sub(lambda words: words[1] + CODE["NOUN"], shape)


def _spell(notation: str) -> str:
    return re.sub(r"\[([^]]+)\]|\b(?!P<)[A-Z]+\b", _spell_part, notation)


def _spell_part(part: re.Match[str]) -> str:
    if part[0] in _PHRASES:
        return _spell(_PHRASES[part[0]])
    names = part[1] or part[0]
    return f"[{'^' * names.startswith('^')}{''.join(sorted(codes(names.lstrip('^'))))}]"


# "a left lift", "the geometric mean"; the number in "one object"; the symbol in "A is a ring".
_NO_VERB = pattern("( ARTICLE ADJECTIVE* ) [VERB MEAN CALL]")
_NO_PRONOUN = pattern("WE (?= [NOUN ADJECTIVE OF] )")
_NO_ARTICLE = pattern("A (?= [IS BE HAS OF TO AND OR IF COMMA STOP CLOSE] )")
