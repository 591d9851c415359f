"""Terms that are spelt in several ways. Keys already unite the spellings, so this looks at what each key hides."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from extractors.grounding.names import everyday_senses
from extractors.identity import singular, term_key, term_label
from extractors.identity.formulas import blank_formulas
from extractors.termhood import cues as cue
from extractors.termhood.background import load_background
from kg.drafts.draft import Draft, Spot, Use
from kg.drafts.faults import Fault
from kg.drafts.standard import Standard
from kg.drafts.terms import Terms
from kg.model.display import counted

Spellings = Mapping[str, list[Spot]]

# In letters. Shorter words are a letter away from other words by chance.
SHORTEST_MISSPELT = 6
_COMMONER = 3  # times
_FROM_A_NAME = re.compile(r"[A-Z][a-z]+[ie]an")  # "Abelian", "Boolean"
_WORD = re.compile(r"[^\W\d_]+(?:[-‐‑–][^\W\d_]+)*")
_IS_CODE = re.compile(r"(?<!^Ma)(?<!^M)[a-z][A-Z]|^[A-Z]+s?$")  # "FinSet", "LLN"; not "MacLane"
_HYPHENS = re.compile("[-‐‑–]")


def spellings(draft: Draft, terms: Terms, standard: Standard) -> Iterator[Fault]:
    words = _words(draft)
    groups = [
        *_of_words(draft, words),
        *_of_compounds(draft),
        *_slips(draft, words, terms, standard),
        *_of_names(draft),
    ]
    taken: set[tuple[int, int]] = set()
    for group in filter(None, groups):
        # The commonest is taken to be right; of equals, the first.
        usual, *others = sorted(group, key=lambda form: (-len(group[form]), group[form][0]))
        for form in others:
            spot = group[form][0]
            if taken.isdisjoint(letters := {(spot.sentence, at) for at in range(spot.start, spot.end)}):
                taken |= letters
                model = _most_like(draft, group[usual], draft.written(spot))
                own, common = (counted(len(group[each]), "use") for each in (form, usual))
                message = f"“{draft.written(spot)}” ({own}) differs from “{draft.written(model)}” ({common}), as in"
                yield Fault(spot, "spelling", term_label(draft.written(model)), message, model)


def _most_like(draft: Draft, spots: list[Spot], written: str) -> Spot:
    """The first that has the same initial and ending, so that the two differ only in what matters."""

    def unlikeness(spot: Spot) -> tuple[bool, bool]:
        own = draft.written(spot)
        return own[0] != written[0], own[-1] != written[-1]

    return min(spots, key=unlikeness)


def _words(draft: Draft) -> dict[str, list[Spot]]:
    """The words of the phrases that may be terms, as written. So no verb counts: "to pull back" is no "pullback"."""
    found: defaultdict[str, set[Spot]] = defaultdict(set)
    longest = {
        use.spot
        for uses in draft.uses.values()
        for use in uses
        if use.cues & cue.WHOLE and not use.cues & cue.OF_PHRASE
    }
    for sentence, start, end in longest:
        text = draft.sentences[sentence].text[start:end]
        for word in _WORD.finditer(blank_formulas(text) if "$" in text else text):
            found[word[0]].add(Spot(sentence, start + word.start(), start + word.end()))
    return {word: sorted(spots) for word, spots in sorted(found.items())}


def _of_words(draft: Draft, words: Spellings) -> Iterator[Spellings]:
    """Hyphens, accents, British and American; then plurals; then capitals."""
    by_key: defaultdict[str, list[str]] = defaultdict(list)
    for word in words:
        if len(word) > 3 and not _IS_CODE.search(word):
            by_key[term_key(word).replace(" ", "")].append(word)
    for forms in (forms for forms in by_key.values() if len(forms) > 1):
        yield _grouped((_in_singular(form.lower()), words[form]) for form in forms)
        plurals = [form for form in forms if singular(form) != form]
        if len({singular(form.lower()) for form in plurals}) == 1:
            yield _grouped((form.lower(), words[form]) for form in plurals)
        if any(map(_FROM_A_NAME.fullmatch, forms)):
            yield _grouped((singular(form), [spot for spot in words[form] if _is_cased(draft, spot)]) for form in forms)


def _in_singular(word: str) -> str:
    return re.sub(r"\w+", lambda part: singular(part[0]), word)


def _is_cased(draft: Draft, spot: Spot) -> bool:
    """Whether a word's capital or lack of one is its own, and not that of a sentence or a title."""
    sentence = draft.sentences[spot.sentence]
    before, after = sentence.text[: spot.start].rstrip(' ‘“"(['), sentence.text[spot.end :].lstrip()
    return bool(before) and before[-1] not in ".:" and not sentence.is_heading and not after[:1].isupper()


def _of_compounds(draft: Draft) -> Iterator[Spellings]:
    """ "Hom set", "hom-set" and "homset". Before a noun a hyphen is a matter of grammar, and is let be."""
    closed_up: defaultdict[str, list[Use]] = defaultdict(list)
    for key, uses in draft.uses.items():
        if "$" not in key and " of " not in key:
            closed_up[key.replace(" ", "")] += (use for use in uses if _is_a_plain_noun(draft, use))
    for uses in closed_up.values():
        if len({use.form.count(" ") for use in uses}) > 1:
            yield _grouped((_gaps(use.form), [use.spot]) for use in uses)


def _is_a_plain_noun(draft: Draft, use: Use) -> bool:
    unfit = (
        cue.BEFORE_NOUN
        | cue.ADJECTIVE
        | cue.CONJUNCT
        | cue.SYMBOLIC
        | cue.POSSESSIVE
        | cue.VERB_PHRASE
        | cue.AFTER_NOUN
    )
    return not use.cues & unfit and draft.written(use.spot) == use.form and not _IS_CODE.search(use.form)


def _gaps(form: str) -> str:
    return re.sub(r"[^\s‐‑–-]", "", form)


def _of_names(draft: Draft) -> Iterator[Spellings]:
    """The names that the graph has merged as transcriptions of one: Tychonoff and Tikhonov."""
    knowledge = draft.study.knowledge
    for other in knowledge.meanings.other_names:
        keys = (other.name.key, knowledge.census.concepts[other.concept].key)
        if other.reason == "another spelling" and len({key.replace(" ", "") for key in keys}) > 1:
            yield _grouped((key, [use.spot for use in draft.uses.get(key, ())]) for key in keys)


def _slips(draft: Draft, words: Spellings, terms: Terms, standard: Standard) -> Iterator[Spellings]:
    """A word that no vocabulary has, one letter away from a word of a defined or standard term that is commoner."""
    by_key = _grouped((term_key(part), spots) for word, spots in words.items() for part in _HYPHENS.split(word))
    keys = [key for key in by_key if len(key) >= SHORTEST_MISSPELT - 1 and key.isalpha()]
    of_terms = {word for key in terms.definitions for word in key.split()} | standard.words
    near: defaultdict[str, list[str]] = defaultdict(list)
    for key in filter(of_terms.__contains__, keys):
        for shorter in _without_a_letter(key) if len(key) >= SHORTEST_MISSPELT else ():
            near[shorter].append(key)
    known = load_background().word_rows
    for key in keys:
        if key not in known and key not in standard.words and not everyday_senses(key):
            others = {other for shorter in _without_a_letter(key) for other in near.get(shorter, ())} - {key}
            for other in sorted(others):
                if _is_a_slip(key, other) and len(by_key[other]) >= _COMMONER * len(by_key[key]):
                    yield {other: by_key[other], key: by_key[key]}


def _without_a_letter(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def _is_a_slip(word: str, other: str) -> bool:
    """A prefix or an ending makes another word: "bimodule" and "comodule", "monoidal" and "monoidally"."""
    start = next((at for at, (one, two) in enumerate(zip(word, other, strict=False)) if one != two), len(word))
    one, two = word[start:], other[start:]
    is_one_edit = one[1:] in (two, two[1:]) or one == two[1:] or one == two[1::-1] + two[2:]
    return is_one_edit and 2 < start < min(len(word), len(other)) - 1


def _grouped(pairs: Iterable[tuple[str, list[Spot]]]) -> Spellings:
    found: defaultdict[str, list[Spot]] = defaultdict(list)
    for form, spots in pairs:
        found[form] += spots
    return {form: sorted(spots) for form, spots in found.items() if spots}
