"""How close each document is to a domain that the user names by some of its terms."""

import numpy as np
from scipy.sparse import csr_array

from kg.knowledge.network.connectivity import CLEAR
from kg.knowledge.network.incidence import Marks, Scores, profiles

# The settings were chosen on TAC mixed with the development texts of training/domain and with PlanetMath's class 13.
# A document's leaning is how much more it resembles the anchored documents than the others. The domain ends at this
# share of their own leaning, which is taken to lie within these bounds, since a few documents cannot show it.
EDGE, OWN_LEANING = 0.5, (1, 3)
# The closeness that a factor of e in leaning is worth.
WORTH = 8
# The domain is on one side of mathematics' edge unless this share of the anchored documents is on the other.
MINORITY = 0.2
_TINY = 1e-3


def closeness_to_anchors(anchored: Marks, words: csr_array, to_mathematics: Scores) -> Scores:
    """In the units of `to_mathematics`. A document that uses an anchor is always inside."""
    profile = profiles(words)
    leaning = _resemblance(profile, anchored) / _resemblance(profile, ~anchored)
    closeness = WORTH * np.log(leaning / (EDGE * np.clip(np.median(leaning[anchored]), *OWN_LEANING)))
    mathematical = np.mean(to_mathematics[anchored] >= 0)
    if mathematical > 1 - MINORITY:
        closeness = np.minimum(closeness, to_mathematics)
    elif mathematical < MINORITY:
        closeness = np.minimum(closeness, CLEAR - to_mathematics)
    return np.where(anchored, np.maximum(closeness, -WORTH * np.log(EDGE)), closeness)


def _resemblance(profile: csr_array, group: Marks) -> Scores:
    """Each document's mean cosine with the group's documents other than itself."""
    own = group.astype(np.float64)
    return np.maximum((profile @ own) @ profile - own, 0) / np.maximum(own.sum() - own, 1) + _TINY
