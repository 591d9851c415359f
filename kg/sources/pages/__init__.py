"""Markdown, notebooks and HTML. Each becomes a tree of elements, and one writer turns that into prose."""
