"""Ripple, a small C++ library, and what Doxygen and lcov make of it."""
