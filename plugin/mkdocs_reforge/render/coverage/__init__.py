"""The pages of a coverage report."""
