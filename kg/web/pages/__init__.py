"""The explorer's pages. Each handler gathers what its template of the same name shows."""
