"""The data that the search box reads."""
