"""Find the terms that a text defines, and the words that define them."""

from extractors.definitions.claims import claims_of
from extractors.definitions.extent import extent
from extractors.definitions.judging import Verdict, judge
from extractors.definitions.naming import Name, name_of
from extractors.definitions.passage import passage_of
from extractors.text import Definition, Text, Tokens

__all__ = ["find_definitions"]


def find_definitions(text: Text, tokens: Tokens) -> list[Definition]:
    """The definitions in a text that are good enough to show, in order: at most one for a term in a sentence."""
    passage = passage_of(text, tokens)
    found: dict[int, dict[str, tuple[Name, Verdict]]] = {}
    for number, sentence in enumerate(tokens.sentences):
        for claim, emphasised in claims_of(passage, sentence):
            if (name := name_of(passage, claim)) and (verdict := judge(passage, sentence, claim, name, emphasised)):
                terms = found.setdefault(number, {})
                if name.key not in terms or terms[name.key][1].confidence < verdict.confidence:
                    terms[name.key] = name, verdict
    definitions = []
    for number, terms in found.items():
        start, end = extent(passage, number, found)
        for (key, form, words, genus), (confidence, evidence) in terms.values():
            at = tokens.starts[words.start]
            definitions.append(Definition(key, form, start, end, at, evidence, confidence, genus))
    return sorted(definitions, key=lambda definition: (definition.at, definition.key))
