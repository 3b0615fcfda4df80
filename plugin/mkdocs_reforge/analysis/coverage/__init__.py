"""Makes sense of counts: names, functions, folders, and the join to an API."""
