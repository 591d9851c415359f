"""A graph in other formats."""
