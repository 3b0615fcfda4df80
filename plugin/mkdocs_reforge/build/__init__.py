"""The pipeline, its workers and its cache."""
