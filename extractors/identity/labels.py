"""The label of a term: what a mathematician would write in an index, with formulas set in Unicode."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from extractors.identity.english import PREFIXES, PREPOSITIONS, singular
from extractors.identity.keys import ARTICLES, term_key, word_key
from extractors.identity.tex import plain

# After these a plural is part of the name: "six operations", "preserve limits".
_KEEPS_PLURAL = re.compile(r"(?:two|three|four|five|six|enough|(?:preserve|reflect|create)s?)$", re.IGNORECASE)
_LAST_WORD = re.compile(r"[^\W\d_]+(?=\)?$)")
_COMMON_HEAD = re.compile(r"[A-Z][a-z]*(?:tion|ism|ity|ory|ogy|ure)|Lemma|Theorem|Formula|Principle|Law|Rule")
_QUOTES = re.compile(r"""``|''|[“”«»]|(?<!\S)["`‘]|"(?!\S)""")
_DASH = re.compile(r"(?<=\S)(?:-{2,3}|[‐‑–]| -(?=[a-z]))(?=\S)")
_IN_SMALL_LETTERS = re.compile("[a-z ]+")
_BOLD = {ord(first) + i: bold + i for first, bold in (("A", 0x1D400), ("a", 0x1D41A)) for i in range(26)}
_CACHED_PHRASES = 1 << 16


@lru_cache(maxsize=_CACHED_PHRASES)
def term_label(phrase: str) -> str:
    r"""The index form of a phrase, which has the same key.

    >>> term_label("the categories of fractions"), term_label(r"$\infty$-topoi")
    ('category of fractions', '∞-topos')
    """
    if _IN_SMALL_LETTERS.fullmatch(phrase) and term_key(phrase) == phrase:
        return phrase
    key = term_key(phrase)
    words = _DASH.sub("-", _QUOTES.sub("", plain(phrase))).split()
    if len(words) > 1 and words[0].lower() in ARTICLES:
        del words[0]
    if key.startswith("$") and len(words) == 1:
        words = [words[0].translate(_BOLD)]
    elif words and not (len(words) == 2 and _KEEPS_PLURAL.match(words[0])):
        head = _head(words)
        word = _LAST_WORD.sub(lambda last: singular(last[0]), words[head])
        word = word if word_key(word) == word_key(words[head]) else words[head]  # "Erdős" is no plural
        is_common = word.istitle() and word.isalpha() and (word != words[head] or _COMMON_HEAD.fullmatch(word))
        words[head] = word.lower() if head and is_common else word
    label = " ".join(words)
    # Some phrases need their markup: in "$A$ module" the letter would become an article.
    return label if term_key(label) == key else " ".join(phrase.split())


def choose_label(forms: Mapping[str, int]) -> str:
    """The label of a term, given how often each form was written.

    The commonest spelling wins, and then its commonest use of capitals. A lower-case use counts for more, since
    titles and sentence openings add capitals while little takes them away.
    """
    if len(forms) == 1:
        return term_label(next(iter(forms)))
    labels: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    for form, times in forms.items():
        label = term_label(form)
        labels[label] += times
        spellings[label.lower()] += times

    def rank(label: str) -> tuple[int, float, str]:
        return -spellings[label.lower()], -labels[label] / (1 + 2 * sum(map(str.isupper, label))), label

    return min(labels, key=rank)


def _head(words: list[str]) -> int:
    head = next((i for i, word in enumerate(words[1:-1]) if word.lower() in PREPOSITIONS), len(words) - 1)
    return head - 1 if 0 < head < len(words) - 1 and words[head].endswith("ally") else head


_OPTIONAL = re.compile(r"(?<![^\s-])\(([a-z]{2,})-?\)(-?)(?=\w)|(?<!\S)\(([A-Za-z][a-z-]{2,}(?: [a-z-]{3,})?)\) (?=\S)")
_RESPECTIVELY = re.compile(r"(\S+) \((?:resp\.?|respectively|or),? ([^()]+)\)")
_CONJUNCTION = re.compile(r",? (?:and/or|and|or) |(?<=[a-z]{3})/(?=[a-z]{3})")


def expand(phrase: str) -> list[str]:
    """The labels of the terms that a phrase mentions.

    >>> expand("finite (co)limits"), expand("left and right adjoints")
    (['finite limit', 'finite colimit'], ['left adjoint', 'right adjoint'])
    """
    phrases = [whole for conjunct in _conjuncts(" ".join(phrase.split())) for whole in _options(conjunct)]
    return list(dict.fromkeys(map(term_label, phrases)))


def _options(phrase: str) -> list[str]:
    """Optional parts go together: "(co)limit of (co)algebras" is two terms, not four."""
    if _RESPECTIVELY.search(phrase):
        return [_RESPECTIVELY.sub(r"\1", phrase), _RESPECTIVELY.sub(r"\2", phrase)]

    def keep(match: re.Match[str]) -> str:
        if match[3]:
            return f"{match[3]} "
        closed = match[1] in PREFIXES and "-" not in match[0] and match.string[match.end()].islower()
        return match[1] if closed else f"{match[1]}-"

    return [_OPTIONAL.sub("", phrase), _OPTIONAL.sub(keep, phrase)] if _OPTIONAL.search(phrase) else [phrase]


def _conjuncts(phrase: str) -> list[str]:
    *firsts, last = _CONJUNCTION.split(phrase)
    if not firsts or any(part.count("(") != part.count(")") or part.count("$") % 2 for part in firsts):
        return [phrase]
    parts = [part.split() for first in firsts for part in first.split(", ")]
    tail = last.split()
    if not tail or not all(parts) or any(word in PREPOSITIONS for part in parts for word in part):
        return [phrase]
    end = parts[0][-1]
    if end.endswith("-") and "-" in last:  # "2- and 3-categories"
        return [" ".join(part) + last.partition("-")[2] for part in parts] + [last]
    if singular(end) != end or len(tail) == 1:  # "finite limits and colimits"
        shared = parts[0][:-1]
        return [" ".join(shared + part if len(part) == 1 else part) for part in [*parts, tail]]
    return [" ".join(part + tail[min(len(part), len(tail) - 1) :]) for part in parts] + [last]
