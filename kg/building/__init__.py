"""The one way through: documents, findings, terms, occurrences, relations, triples, store."""
