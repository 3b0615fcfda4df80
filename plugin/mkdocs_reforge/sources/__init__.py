"""Safe access to folders, archives and files."""
