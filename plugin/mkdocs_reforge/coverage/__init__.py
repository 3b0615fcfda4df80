"""Coverage reports: their functions, their pages, and their join to the API."""
