"""The input formats, and the discovery of their inputs in a source."""
