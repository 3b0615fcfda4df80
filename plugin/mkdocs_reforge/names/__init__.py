"""C-family names, types and signatures, as Doxygen and compilers write them."""
