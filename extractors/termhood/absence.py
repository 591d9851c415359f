"""Why a phrase that stands in a text was not a candidate there."""

from extractors.identity import join_keys
from extractors.language.discourse import ASIDES, META_NOUNS, POINTERS, is_boilerplate
from extractors.termhood.phrases import LONGEST
from extractors.termhood.roles import read_roles
from extractors.text import Analysis, Tokens


def why_no_candidate(analysis: Analysis, key: str) -> str:
    """One line on the first place where the words of `key` stand."""
    span = _find(analysis.tokens, key)
    if not span:
        return "it stands only inside a longer word or a formula"
    tokens = analysis.tokens
    roles = read_roles(analysis)[0][span.start : span.stop]
    words, keys, tags = (column[span.start : span.stop] for column in (tokens.words, tokens.keys, tokens.tags))
    if len(key) <= 2 or roles == "F":
        return "a lone letter or variable is no term"
    if "E" in roles:
        return f'"{words[roles.index("E")]}" has its everyday sense here'
    if "B" in roles:
        return f'"{words[roles.index("B")]}" is a verb here'
    if boilerplate := [word for word, each in zip(words, keys, strict=True) if each in POINTERS or each in ASIDES]:
        return f'"{boilerplate[0]}" is academic boilerplate'
    if keys[-1].rpartition(" ")[2] in META_NOUNS or is_boilerplate(join_keys(keys[-2:])):
        return f'"{" ".join(words[-2:])}" is academic boilerplate'
    if roles[-1] == "M":
        return f'"{words[-1]}" is read as a name, and a name alone is no term'
    if len(span) > LONGEST:
        return f"it is longer than the limit of {LONGEST} words"
    if verbs := [word for word, tag in zip(words, tags, strict=True) if tag in ("VB", "VBP", "VBZ", "VBD")]:
        return f'"{verbs[0]}" is a verb here'
    return "its words do not make a noun or an adjective phrase here"


def _find(tokens: Tokens, key: str) -> range:
    opening = key.strip("$")[:1]
    for first, each in enumerate(tokens.keys):
        if each and each.strip("$")[:1] == opening:
            # Articles and closed-up prefixes are tokens that add no word to a key.
            for stop in range(first + 1, min(first + 2 * key.count(" ") + 4, len(tokens.keys) + 1)):
                if join_keys(tokens.keys[first:stop]) == key:
                    return range(first, stop)
    return range(0)
