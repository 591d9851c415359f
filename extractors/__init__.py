"""Text in, terms out. This package knows no RDF and never imports `kg`."""
