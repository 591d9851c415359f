"""The corpus's subjects. Each is named by a concept that many passages are about, and gathers that name's company.

Naming comes first, and rests on sums that more documents only add to, so topics stay put as a corpus grows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from extractors.termhood.background import load_background
from kg.knowledge.census import Census
from kg.knowledge.network.aboutness import Aboutness, aboutness
from kg.knowledge.network.incidence import (
    Marks,
    Rows,
    Scores,
    ones,
    rarity,
    row_numbers,
    scaled,
    sizes,
    strongest,
    units,
)
from kg.model.said import Source

# A passage that uses a concept once is this much about it, and one with it in its title at least that much.
IN_PASSING, AS_SUBJECT = 0.3, 0.5
# A name needs the merit of about one title, and in a large corpus this much times a power of its passages.
LEAST_MERIT, MERIT_RATE, GROWTH = 0.2, 0.042, 0.4
# What the merit of a single word is multiplied by, and of one that general English has too.
ONE_WORD, EVERYDAY_WORD = 0.8, 0.5
# A single word is only working vocabulary, as "functor" and "morphism" are, if it is the subject of the first of these
# shares of its passages. It has its full merit at the second. A phrase needs less.
FOCUS, PHRASE_FOCUS = (0.15, 0.35), (0.05, 0.25)
# Nor is a word a subject if this many texts of termhood's background use it, whatever they are about.
UBIQUITY = (1_800, 3_500)
# Merit is multiplied by this power of the share of passages without the name: what is everywhere is no subject.
BREADTH = 6
# A name that shares so much of its use with a better one is part of that topic.
OVERLAP = 0.6
MOST_NAMES, MOST_TOPICS = 200, 80
# A concept is tied to a topic that has at least this share of its use.
LEAST_SHARE = 0.2
# A document's fit is how much it is about the name, plus its cosine with the topic's concepts. A topic always
# has its best document.
LEAST_FIT, TOPICS_A_DOCUMENT = 0.42, 3


class Topic(NamedTuple):
    """Rows of the census, the name first and then the most characteristic; and documents, the most typical first."""

    concepts: list[int]
    documents: list[int]


def topics(census: Census, sources: Sequence[Source], concepts: Sequence[int], inside: Marks) -> list[Topic]:
    """Those with the most documents first. A concept is in one topic at most, and a document in a few."""
    titled = np.array([bool(source.title) for source in sources])
    found, worth = aboutness(census, concepts, inside, titled), _key_scores(census)
    names = _names(found.about, _merit(found, worth, census.keys))
    if not len(names):
        return []
    ties = scaled(_ties(found.about, names), np.sqrt(worth))
    gathered = map(Topic, _members(ties, names), _documents(found, names, ties))
    return sorted(gathered, key=lambda topic: -len(topic.documents))


def _key_scores(census: Census) -> Scores:
    """As shares of the best, since a small corpus has low ones. An extractor without key terms gives its one score."""
    verdicts = [concept.verdict for concept in census.concepts]
    scores = np.array([0 if not v else v.score if v.key_score is None else v.key_score for v in verdicts])
    return np.minimum(scores / max((v.key_score for v in verdicts if v and v.key_score), default=1), 1)


def _merit(found: Aboutness, worth: Scores, keys: Sequence[str]) -> Scores:
    about, spread = found.about, sizes(found.about)
    rows, size = row_numbers(about), len(spread)
    focus = np.bincount(rows, about.data >= AS_SUBJECT, size) / np.maximum(spread, 1)
    as_word = np.where(found.everyday, EVERYDAY_WORD, ONE_WORD) * np.interp(focus, FOCUS, (0, 1))
    kind = np.where([" " in key for key in keys], np.interp(focus, PHRASE_FOCUS, (0, 1)), as_word)
    narrowness = (1 - spread / (about.shape[1] + 20)) ** BREADTH
    narrowness *= np.interp(load_background().phrases(keys)[:, 0], np.log(UBIQUITY), (1, 0))
    dwelling = np.bincount(rows, np.maximum(about.data - IN_PASSING, 0), size) * (spread > 1)
    return np.round(dwelling * worth**2 * kind * narrowness, 5)


def _names(about: csr_array, merit: Scores) -> Rows:
    best = np.argsort(-merit, kind="stable")[:MOST_NAMES]
    best = best[merit[best] >= max(MERIT_RATE * about.shape[1] ** GROWTH, LEAST_MERIT)]
    use = about[best].power(2)
    shared = (use @ about[best].sign().T).toarray() / use.sum(axis=1)[:, None]
    kept: list[int] = []
    for place in range(len(best)):
        if shared[place, kept].max(initial=0).round(5) < OVERLAP:
            kept.append(place)
    return best[kept[:MOST_TOPICS]]


def _ties(about: csr_array, names: Rows) -> csr_array:
    """For each concept and topic: its use in the topic's passages but one, times the share of its use that is there."""
    belonging = about[names]
    belonging.data = np.minimum(belonging.data / AS_SUBJECT, 1) ** 2
    ties = csr_array(about @ belonging.T)
    use, spread = (np.repeat(each, sizes(ties)) for each in (about.sum(axis=1), sizes(about)))
    share = ties.data / use
    ties.data = np.where(share >= LEAST_SHARE, share * np.maximum(ties.data - use / spread, ties.data / 20), 0)
    ties.eliminate_zeros()
    return ties


def _members(ties: csr_array, names: Rows) -> list[list[int]]:
    home = strongest(scaled(ties, ~np.isin(np.arange(ties.shape[0]), names)), 1)
    return [[name, *own] for name, own in zip(names.tolist(), _ranked(csr_array(home.T)), strict=True)]


def _documents(found: Aboutness, names: Rows, ties: csr_array) -> list[list[int]]:
    passages = np.arange(len(found.document_of))
    gathering = ones(passages, found.document_of, (len(passages), found.document_of[-1] + 1))
    # A root mean square, so that a long text is about what some of its passages dwell on.
    about = csr_array(found.about.power(2) @ scaled(gathering, columns=1 / np.maximum(gathering.sum(axis=0), 1))).sqrt()
    specific = scaled(about, rarity(about))
    fit = csr_array(about[names] + units(ties.sqrt()).T @ units(specific))
    good = csr_array(fit.multiply(fit >= LEAST_FIT).T)
    return _ranked(csr_array(strongest(good, TOPICS_A_DOCUMENT).T.maximum(strongest(fit, 1))))


def _ranked(matrix: csr_array) -> list[list[int]]:
    """Each row's columns, highest entry first."""
    order = np.lexsort((matrix.indices, -matrix.data.round(5), row_numbers(matrix)))
    return [own.tolist() for own in np.split(matrix.indices[order], matrix.indptr[1:-1])]
