"""Files that came without their tree or report."""
