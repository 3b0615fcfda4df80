"""What every feature renders with: the templates, the theme's shell, listings and signatures."""
