"""Model in, other formats out."""
