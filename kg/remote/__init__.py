"""Other machines: the one HTTP client, SPARQL endpoints, uploads and OpenTapioca servers."""
