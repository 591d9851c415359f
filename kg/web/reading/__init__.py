"""Sentences as a reader sees them: in their paragraphs, lists and blocks, with their terms and references linked."""
