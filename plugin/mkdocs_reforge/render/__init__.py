"""Model in, text out: pages, diagrams and search data."""
