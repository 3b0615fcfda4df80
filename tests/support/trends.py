"""The counts that a trend shows, and those that genhtml's pages state, read with none of our code."""

import re

from bs4 import BeautifulSoup


def shown_counts(html):
    """By commit or release, oldest first: the hit and found counts of each kind that was measured."""
    table = BeautifulSoup(html, "html.parser").select_one("table.rf-rates")
    if not table:
        return None
    kinds = [cell.text for cell in table.select("thead th")[1:]]
    return {
        row.th.text.split()[0]: {
            kind: tuple(int(number.replace(",", "")) for number in cell.small.text.split(" of "))
            for kind, cell in zip(kinds, row.select("td"), strict=True)
            if cell.small
        }
        for row in reversed(table.select("tbody tr"))
    }


def stated_counts(html):
    """The same, from the header of a genhtml page. Version 1 gives hit first, and version 2 found."""
    counts = {}
    for label in BeautifulSoup(html, "html.parser").select("td.headerItem"):
        kind = label.text.strip(": ")
        if kind in ("Lines", "Functions", "Branches"):
            cells = (cell.text.strip() for cell in label.find_next_siblings("td"))
            numbers = [int(text) for text in cells if re.fullmatch(r"\d+", text)][:2]
            if numbers and max(numbers):
                counts[kind] = (min(numbers) if len(numbers) > 1 else 0, max(numbers))
    return counts
