"""Several releases of one project in one site."""
