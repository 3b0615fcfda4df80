"""Calls, workers, the cache, the plan of outputs and the writer. It knows no feature."""
