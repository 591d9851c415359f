# Remove a staging graph, if it is there.
DROP SILENT GRAPH <{graph}>
