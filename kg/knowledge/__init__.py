"""From names and their mentions to concepts and what is known of them. Pure functions: no files, no RDF."""
