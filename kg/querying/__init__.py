"""Reading a built graph: queries and their parameters, glossary entries, and why a phrase is absent."""
