"""Recovers graphs from what is left of them, and answers questions with them."""
