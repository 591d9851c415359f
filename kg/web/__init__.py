"""`mathkg serve`: a read-only SPARQL endpoint and an explorer. `kg.web.server` starts them."""
