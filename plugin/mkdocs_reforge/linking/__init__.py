"""Embeds for the user's guides, and inventories through which other tools link to the API."""
