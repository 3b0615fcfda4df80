"""Snapshots of the model and the pages. `python -m tests.snapshots` refreshes them."""
