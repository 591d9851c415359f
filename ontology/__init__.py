"""The vocabulary (`mathkg.ttl`) and its SHACL shapes (`shapes.ttl`), installed as `kg.ontology`."""
