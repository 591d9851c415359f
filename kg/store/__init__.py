"""Where a graph is kept, and how it is asked: the folder, the embedded store, SPARQL."""
