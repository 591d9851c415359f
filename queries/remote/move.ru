# Put a staging graph in the place of another.
MOVE <{source}> TO <{target}>
