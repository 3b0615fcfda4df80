"""The list of releases, the page that compares two, and what each page of a release says about it."""

import re
from html import escape, unescape

from msgspec import Struct
from msgspec.structs import replace

from mkdocs_reforge.coverage.trend.chart import render_trend
from mkdocs_reforge.coverage.trend.records import Trend
from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.urls import relative, resolve
from mkdocs_reforge.rendering.assets import STUB_LOADER
from mkdocs_reforge.rendering.templates import Templates
from mkdocs_reforge.versions.series import Release, Series

COMPARE_TITLE = "Compare releases"

_FILE_ATTRIBUTE = re.compile(r'( (?:src|href|data)=")([^"#]+\.(?i:png|svg|jpe?g|gif|webp))(?=["#])')


class ReleaseRow(Struct):
    """A row of the list of releases. Its URLs are from the site's root."""

    link: Link
    labels: list[str]
    changes: list[Link]
    #: None if it has no API to compare, or no release before it.
    added: int | None
    breaking: int | None


class ReleaseNotice(Struct):
    """What a page says about its release. Its URLs are from the site's root."""

    #: The folder of the data that the picker loads.
    data: str
    release: str
    mount: str
    #: Empty in the default release.
    text: str
    default: Link


def notice_text(series: Series, release: Release) -> str:
    if release is series.default:
        return ""
    if release.status == "development":
        return f"You are reading {release.name}, a development version."
    is_old = series.releases.index(release) < series.releases.index(series.default)
    what = "a pre-release" if release.status == "pre-release" else "a newer release than the default"
    return f"You are reading {release.name}, {'an old release' if is_old else what}."


def titled(title: str, release: str) -> str:
    """site_templates/versions/scripts/release.js writes the same for a page that two releases share."""
    return f"{title} ({release})"


def render_releases(
    templates: Templates,
    url: str,
    title: str,
    default: Link,
    rows: list[ReleaseRow],
    links: list[Link],
    trends: dict[str, Trend],
) -> Document:
    charts = [
        render_trend(templates, trend, f"Test coverage: {folder}" if folder else "Test coverage")
        for folder, trend in trends.items()
    ]
    content = templates.render(
        "versions/releases.html", url=url, title=title, default=default, rows=rows, links=links, trends=charts
    )
    return Document(title, content, f"The releases of {title}.")


def render_comparison(templates: Templates, url: str, subject: str, data: str, releases: str) -> Document:
    content = templates.render(
        "versions/compare.html", url=url, title=COMPARE_TITLE, subject=subject, data=data, releases=releases
    )
    return Document(COMPARE_TITLE, content)


def in_release(
    templates: Templates,
    document: Document,
    url: str,
    notice: ReleaseNotice,
    canonical: str,
    pictures: dict[str, str],
) -> Document:
    """`pictures` has the `href` of each shared picture, by the URL that the page would give it."""

    def shared(found: re.Match[str]) -> str:
        href = pictures.get(resolve(url, unescape(found[2])))
        return found[1] + escape(href) if href else found[0]

    title = titled(document.title, notice.release) if notice.text else document.title
    top = templates.render("versions/notice.html", url=url, notice=notice, title=document.title)
    content = _FILE_ATTRIBUTE.sub(shared, document.content) if pictures else document.content
    return replace(document, title=title, content=top + content, canonical=canonical)


def render_stub(url: str, stored: str, title: str, release: str, place: str, canonical: str) -> str:
    """A page that shows the `stored` one under its own URL. Without JavaScript, it forwards there."""
    href = escape(relative(url, stored))
    return (
        f"<!DOCTYPE html><meta charset=utf-8><title>{escape(titled(title, release))}</title>"
        # With no icon, the browser would ask the server's root for one.
        f'<link rel=icon href=data:,><link rel=canonical href="{escape(relative(url, canonical or stored))}">'
        f'<noscript><meta http-equiv=refresh content="0;url={href}"></noscript>'
        f'<script src="{escape(relative(url, STUB_LOADER))}" data-page="{href}"'
        f' data-release="{escape(release)}" data-place="{place}"></script>'
    )
