"""What keeps an old site working: its downloads and URLs, and what became of each file."""
