"""The whole project in other formats."""
