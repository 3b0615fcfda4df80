"""Model in, model out: what follows from the inputs but is not written in them."""
