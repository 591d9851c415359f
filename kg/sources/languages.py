"""Whether a text is in another language than English, for which the tagger and every rule were made."""

import re
from itertools import accumulate, pairwise

from extractors.identity.english import word_set
from extractors.identity.formulas import FORMULA

# In English prose one word in eight is one of these, so most texts need no closer look.
COMMONEST = (" the ", " of ", " and ", " that ", " with ", " this ", " which ", "The ", "This ", "Let ")
CHARACTERS_PER_COMMONEST = 150
SAMPLE_CHARACTERS = 20_000
# A text with this much English has something to give, as notes with remarks in the writer's own language do.
ENOUGH_PERCENT = 25
# Words of two letters or more, and no symbols that are spelt in Greek: "Σ", "κ-pure", "δx".
WORD = re.compile(r"[^\W\d_\u0370-\u03ff\u2100-\u214f\U0001d400-\U0001d7ff]{2,}|[\u0370-\u03ff\u1f00-\u1fff]{5,}")
LATIN = re.compile(r"[a-zA-Z\xc0-\u024f]")
ENGLISH = word_set(
    "the of and for with that this these are from by we it its be which then if not has have to some any every "
    "each there where such between over their is let see"
)
# Articles, prepositions and conjunctions of French, German, Spanish, Portuguese, Italian and Dutch.
CONTINENTAL = word_set(
    "le la les de des du un une sur et en est dans pour par que nous aux der die das den dem ein eine einer und "
    "ist über von zur zum für mit auf wir el los las del una sobre por con para uma dos em il di della delle dei "
    "degli che sul sulla sulle sui het een van voor"
)
PARTICLES = ("de", "von", "van", "der", "den", "la", "le", "di")
# So many words in lower case without an English one are no list of names.
MANY_WORDS = 10


def other_language(text: str) -> str:
    """The language's name, or nothing where the text may be English. Names and formulas are no evidence."""
    if any(count * CHARACTERS_PER_COMMONEST >= len(text) for count in accumulate(map(text.count, COMMONEST))):
        return ""
    import pycld2

    words = WORD.findall(FORMULA.sub(" ", text[:SAMPLE_CHARACTERS]))
    is_reliable, _, guesses = pycld2.detect(" ".join(words), isPlainText=True, bestEffort=True)
    latin = [word for word in words if LATIN.match(word)]
    english = sum(word.lower() in ENGLISH for word in latin)
    continental = [word.lower() for word, after in pairwise([*latin, ""]) if _is_continental(word.lower(), after)]
    if not is_reliable or any(code in ("en", "un") and percent >= ENOUGH_PERCENT for _, code, percent, _ in guesses):
        return "another language" if not english and len(set(continental)) > 1 else ""
    # The detector alone takes "On Hofmann–Streicher universes" for German.
    lower = sum(word.islower() for word in latin)
    is_other_script = 2 * sum(map(len, latin)) < sum(map(len, words))
    if is_other_script or len(continental) > 2 * english or lower >= MANY_WORDS * max(2 * english, 1):
        return re.sub("(?<=[a-z])T$", "", guesses[0][0]).replace("_", " ").title()
    return ""


def _is_continental(word: str, after: str) -> bool:
    """The particles of "de Rham", "Van den Bergh" and "et al." are English enough."""
    is_particle = word in PARTICLES and (after.istitle() or after in PARTICLES)
    return word in CONTINENTAL and not is_particle and (word, after) != ("et", "al")
