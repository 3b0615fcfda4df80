"""Plain typed records, shared by every other layer."""
