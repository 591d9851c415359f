"""Every SPARQL query, one file each with its description on the first line; installed as `kg.queries`."""
