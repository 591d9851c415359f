"""Link a corpus's concepts to nLab pages and Wikidata items. A wrong link is worse than none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from extractors.grounding.annotator import Annotator, disambiguate_remotely
from extractors.grounding.disambiguation import LEAST_CONFIDENCE, Choice, disambiguate
from extractors.grounding.fuller_names import said_of, usual_nouns, with_its_object
from extractors.grounding.names import everyday_senses
from extractors.grounding.usage import Usage
from kg.knowledge.links.pages import choose_pages, page_of
from kg.knowledge.links.setting import UNKNOWN, Setting
from kg.model.indexes import Indexes
from kg.model.records import OTHER_USES, Concept, Links, WikidataLink

# skos:exactMatch says that the two may be used for each other, so it needs the same name and little doubt.
EXACT_CONFIDENCE = 0.9
# Every field has its own use for a single word. Unless the corpus explains it, a wrong link costs nine right ones.
ONE_WORD_CONFIDENCE = 0.9


def link(
    concepts: Sequence[Concept],
    neighbours: Mapping[str, Sequence[str]],
    indexes: Indexes,
    server: Annotator | None = None,
    setting: Setting = UNKNOWN,
) -> dict[str, Links]:
    """The links of the concepts that have any, by `id`. No two senses of a name get the same page or item.

    `neighbours` has, by `id`, the keys that co-occur most strongly with each. With `server`, that OpenTapioca server
    chooses the Wikidata items; `MathkgError` is raised if it fails.
    """
    usages = usages_of(concepts, neighbours, indexes, setting)
    if server:
        choices = disambiguate_remotely(usages, server)
    else:
        found = disambiguate(usages, indexes.catalogue)
        least = {usage.id: _least_confidence(usage, setting) for usage in usages}
        choices = {name: choice for name, choice in found.items() if choice.confidence >= least[name]}
    pages = choose_pages(usages, {concept.id: concept.score for concept in concepts}, choices, indexes, setting)
    return {
        name: Links(pages.get(name), _wikidata_link(choices[name]) if name in choices else None)
        for name in sorted(pages.keys() | choices.keys())
    }


def usages_of(
    concepts: Sequence[Concept], neighbours: Mapping[str, Sequence[str]], indexes: Indexes, setting: Setting = UNKNOWN
) -> list[Usage]:
    """The concepts to link. An everyday word that was not accepted as a concept is most likely just that.

    The uses of a name that fit none of its senses have no one meaning.
    """
    compounds: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for concept in concepts:
        compounds[concept.key.rpartition(" ")[0]][concept.key] = concept.frequency

    def usage(concept: Concept) -> Usage:
        key, others = concept.key, concept.synonyms
        plural = not concept.label.endswith("s") and any(variant.endswith("s") for variant in concept.variants)
        if nouns := said_of(key, concept.definition) or with_its_object(key, concept.definition, concept.qualifier):
            others = (*nouns, *others)
        if not nouns and not plural and key not in indexes.nlab_names and key not in indexes.catalogue.senses:
            uses = max(concept.frequency, sum(compounds[key].values()), 1)
            others += tuple(usual_nouns(key, {name: times / uses for name, times in compounds[key].items()}))
        return Usage(
            key,
            concept.label,
            concept.documents,
            neighbours.get(concept.id, ()),
            next(filter(None, map(indexes.nlab_names.get, nouns)), "")
            or page_of(key, concept.label, others, indexes.nlab_names),
            plural,
            others,
            gloss=concept.definition,
            sense=concept.id,
            qualifier=concept.qualifier,
            company=setting.company.get(concept.id, {}),
        )

    meant = (concept for concept in concepts if concept.qualifier != OTHER_USES)
    return [usage(concept) for concept in meant if concept.score > 0 or not everyday_senses(concept.key)]


def _least_confidence(usage: Usage, setting: Setting) -> float:
    return LEAST_CONFIDENCE if " " in usage.key or usage.others or usage.id in setting.defined else ONE_WORD_CONFIDENCE


def _wikidata_link(choice: Choice) -> WikidataLink:
    exact = choice.same_name and choice.confidence >= EXACT_CONFIDENCE
    return WikidataLink(
        choice.qid, choice.label, choice.description, exact, choice.confidence, choice.reason, choice.runners_up
    )
