"""The SPARQL 1.1 Protocol endpoint, and the worker processes in which users' queries run and can be killed."""
