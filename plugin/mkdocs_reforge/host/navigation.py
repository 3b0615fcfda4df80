"""The sources' places in the site's navigation."""

from collections.abc import Callable
from typing import Any


def with_paths_replaced(nav: Any, paths: dict[str, str]) -> Any:
    """The `nav` setting."""
    if isinstance(nav, dict):
        return {title: with_paths_replaced(item, paths) for title, item in nav.items()}
    if isinstance(nav, list):
        return [with_paths_replaced(item, paths) for item in nav]
    return paths.get(nav, nav)


def without_paths(nav: Any, is_absent: Callable[[str], bool]) -> Any:
    """The `nav` setting, or None if nothing is left of it."""
    if isinstance(nav, dict):
        kept = {title: without_paths(item, is_absent) for title, item in nav.items()}
        return {title: item for title, item in kept.items() if item is not None} or None
    if isinstance(nav, list):
        return [kept for item in nav if (kept := without_paths(item, is_absent)) is not None] or None
    return None if isinstance(nav, str) and is_absent(nav) else nav
