"""Tells pages that differ only in what the reader drops: the project's number, and the footer's date."""

import re

from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.sources.files import read_unpacked

_PROJECT_NUMBER = re.compile(rb'id="projectnumber">[^<]*')
_FOOTER = re.compile(rb'class="footer">(?:<small>)?[^<]*')
_BANNER_BYTES = 8192
_FOOTER_BYTES = 600


def digests_without_banners(paths: list[str]) -> list[str]:
    return [xxh3_128_hexdigest(_without_banner(read_unpacked(path))) for path in paths]


def _without_banner(page: bytes) -> bytes:
    end = max(0, len(page) - _FOOTER_BYTES)
    page = page[:end] + _FOOTER.sub(b"", page[end:], count=1)
    return _PROJECT_NUMBER.sub(b"", page[:_BANNER_BYTES], count=1) + page[_BANNER_BYTES:]
