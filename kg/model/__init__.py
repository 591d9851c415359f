"""Frozen records and the vocabulary, which every other package shares."""
