"""Coverage over the commits of a folder, or over the releases of a project."""
