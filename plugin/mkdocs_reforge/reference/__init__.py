"""The pages of an API reference."""
