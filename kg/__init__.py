"""mathkg: a knowledge graph of the concepts in mathematical text."""
