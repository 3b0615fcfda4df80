"""Bytes to text."""

from bs4.dammit import EncodingDetector, UnicodeDammit


def decode(data: bytes) -> str:
    if not data:  # The library would log that it failed.
        return ""
    # UTF-8 goes before the declared encoding because pages declare theirs falsely. The list leaves
    # nothing to guesswork, whose result would depend on what else is installed.
    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    encodings = ["utf-8", declared or "utf-8", "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
