"""Compares two versions. Only what the evidence proves is a change."""
