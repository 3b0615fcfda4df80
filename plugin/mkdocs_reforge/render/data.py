"""Data for the browser."""

import msgspec


def data_script(value: object) -> bytes:
    """A value for `loadData`. It is a script because a site opened from `file://` cannot fetch."""
    return b"reforgeData(" + msgspec.json.encode(value) + b")"
