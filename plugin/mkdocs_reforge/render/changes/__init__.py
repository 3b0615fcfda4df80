"""Changes in words, which a page, a terminal and Markdown each lay out in their own way."""
