"""From a name to a Wikidata item: the candidates, the evidence for each, and the choice."""
