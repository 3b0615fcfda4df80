"""What the user asked for, whether in mkdocs.yml or on the command line."""

from pathlib import Path

from msgspec import Struct


class Versions(Struct, frozen=True, kw_only=True):
    """Overrides what the names of a source's folders say about its releases."""

    default: str | None = None
    #: The folders that are releases, oldest first.
    order: tuple[str, ...] = ()
    development: tuple[str, ...] = ()


class Source(Struct, frozen=True, kw_only=True):
    #: Several for tracefiles that merge into one report, or for releases. Each may be a glob.
    paths: tuple[Path, ...]
    mount: str | None = None
    title: str | None = None
    #: Where a tracefile's sources are read. None means the project's folder.
    source_root: Path | None = None
    baseline: Path | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    #: Patterns of the headers that are the API. With none, all headers are.
    public: tuple[str, ...] = ()
    fail_under: float | None = None
    #: The folder of the site where it used to be served.
    redirect_from: str | None = None
    #: Patterns of files to publish although no page refers to them.
    keep: tuple[str, ...] = ()
    optional: bool = False
    #: None keeps sibling trees apart.
    versions: Versions | None = Versions()
    #: `git:REF:FOLDER`, whose commits give the trend of its coverage.
    history: Path | None = None


class Settings(Struct, frozen=True, kw_only=True):
    sources: tuple[Source, ...]
    #: The folder of mkdocs.yml, or the working directory.
    project_dir: Path
    cache_dir: Path
    concurrency: int | None = None
    highlight: bool = True
    #: The coverage rates, in percent, from which a file is fair and good.
    thresholds: tuple[float, float] = (75, 90)
    #: Draw the edges that a large diagram implies, too.
    all_edges: bool = False
    #: For a gate, which needs no function's name or end, and too little work for a cache to help.
    counts_only: bool = False
