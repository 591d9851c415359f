"""How close each document, and so each term, is to mathematics, on a scale that is the same for every corpus.

Isolation is distance from the domain, not a lack of neighbours: off-topic terms keep company with each other. Closeness
is in log-odds, and 0 is the edge of the domain.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit

from kg.knowledge.network.incidence import Marks, Rows, Scores, best_columns, row_numbers, sizes

# The settings were chosen on the development texts of training/domain, mixed into TAC.
DEFAULT_THRESHOLD = 0.3
# So much closeness changes the odds of a connectivity by a factor of e.
SCALE = 4
# The log-odds of mathematics at which the domain ends, and how far beyond it a document is clearly in or out.
EDGE, CLEAR = 0.6, 2.0
# Only a name that is mathematics in any company ties a document to others: "functor", and not "field". Its tie grows
# from nothing to full strength between these weights.
TELLING_NAMES = (14, 22)
TIES_WORTH = 200
MOST_FROM_WORK = 4
# A document at the edge is likelier to be mathematics the fewer are clearly outside. At these shares of the corpus it
# gains this much.
OUTSIDERS, BENEFIT = (0.002, 0.02, 0.15), (1.75, 0.25, -0.4)
# With a smaller share of clear mathematics than this, the corpus is about something else, and is its own domain.
LEAST_MATHEMATICS = 0.1
# What a term gains from each unit of its words' weight and from a link, and loses as more of its documents are out.
NAME_WORTH, LINK_WORTH, OUTSIDE_COST = 0.05, 0.5, 0.5


def closeness_to_mathematics(odds: Scores, length: Scores, terms: csr_array, names: Scores) -> Scores:
    """For each document: the `odds` that its wording gives, and its ties to other mathematics by shared `terms`."""
    inside = expit(2 * (odds - EDGE))
    term, document = row_numbers(terms), terms.indices
    others_inside = ((terms @ inside)[term] - inside[document]) / sizes(terms)[term]
    strength = np.interp(names, TELLING_NAMES, (0, 1))[term] * others_inside
    return odds - EDGE + TIES_WORTH * np.bincount(document, strength, len(odds)) / length


def with_their_works(closeness: Scores, length: Scores, works: Rows) -> Scores:
    """A book's preface and its worked examples gain from the closeness of its other sections."""
    others = np.bincount(works, closeness * length)[works] - closeness * length
    return closeness + np.clip(others / np.maximum(np.bincount(works, length)[works] - length, 1), 0, MOST_FROM_WORK)


def is_mathematics(closeness: Scores, length: Scores) -> bool:
    """Whether enough of the documents are, by number or by length."""
    clear = closeness > CLEAR / 2
    return max(clear.mean(), clear @ length / length.sum()) >= LEAST_MATHEMATICS


def with_benefit_of_doubt(closeness: Scores) -> Scores:
    """A lone outsider, even in a small corpus, says little of the others."""
    share = max(np.count_nonzero(closeness < -CLEAR) - 0.5, 0) / (len(closeness) + 100)
    return closeness + np.interp(np.log(share + 1e-9), np.log(OUTSIDERS), BENEFIT)


def own_merit(names: Scores, linked: Marks) -> Scores:
    """A preface may be the only place where "number theory" is used, and it is mathematics still."""
    return NAME_WORTH * names + LINK_WORTH * linked


def connectivity(terms: csr_array, closeness: Scores, merit: Scores) -> Scores:
    """From 0 to 1 for each row of `terms`. A term is as close as the closest document that uses it."""
    closest = closeness[best_columns(terms, closeness)]
    inside = terms @ (closeness >= 0).astype(np.float32)
    outside = np.log(np.maximum(sizes(terms), 1) / np.maximum(inside, 1))
    # A term of a document well inside is inside, whatever its name and its other documents.
    own = np.maximum(closest + merit - OUTSIDE_COST * outside, np.where(closest >= CLEAR / 2, 0, -np.inf))
    return np.round(expit(own / SCALE + logit(DEFAULT_THRESHOLD)), 4)
