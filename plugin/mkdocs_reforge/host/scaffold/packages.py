"""What the workflow installs. It never names this package, since anybody could register that name."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib.metadata import Distribution, distribution, distributions, entry_points, packages_distributions
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from mkdocs_reforge.host.scaffold.git import files_to_push, git, is_tracked
from mkdocs_reforge.host.zensical.command import REQUIREMENT
from mkdocs_reforge.model.problems import BuildError

#: As in `git@github.com:owner/name.git`. The dot tells a host from a drive or an alias of ssh.
_SCP_STYLE = re.compile(r"(?:[^@/]+@)?([\w-]+\.[\w.-]+):(?!//)/?(.+)")
_CREDENTIALS = re.compile(r"https?://[^/\s]*@|://[^/\s]*:[^/\s]*@", re.IGNORECASE)

#: Installed with this package.
_INCLUDED = {
    "markdown",
    "mkdocs",
    "mkdocs-autorefs",
    "mkdocs-material",
    "mkdocs-reforge",
    "pymdown-extensions",
}
_NAMES_MKDOCS = re.compile(rb"^(mkdocs|zensical)", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Requirement:
    text: str
    #: What the user should know about it before they push.
    note: str = ""


def given_requirement(text: str) -> Requirement:
    text = text.strip()
    if not text or text.startswith("-") or not text.isprintable():
        raise BuildError("--from: expected one requirement for pip, such as git+https://HOST/PATH@COMMIT.")
    if _CREDENTIALS.search(text):
        raise BuildError(
            "--from: the URL contains credentials, which the workflow would publish. Give it without them."
        )
    return Requirement(text)


def installed_requirement() -> Requirement | None:
    return requirement_of(json.loads(distribution("mkdocs-reforge").read_text("direct_url.json") or "{}"))


def requirement_of(origin: dict[str, Any]) -> Requirement | None:
    """`origin` is what the installer recorded in direct_url.json."""
    url, subdirectory = origin.get("url", ""), origin.get("subdirectory", "")
    if origin.get("vcs_info", {}).get("vcs") == "git":
        found = _in_repository(url, origin["vcs_info"]["commit_id"], Path(), set())
    elif "dir_info" in origin:
        folder = _local_path(url) / subdirectory
        if not is_tracked(folder, Path("pyproject.toml")):  # A download, perhaps in another repository.
            return None
        subdirectory = git(folder, "rev-parse", "--show-prefix").rstrip("/")
        found = _in_clone(folder, git(folder, "rev-parse", "HEAD"), set())
    else:
        public = _public_url(url)
        found = Requirement(public, _access_note(url)) if public and "archive_info" in origin else None
    return (
        replace(found, text=f"{found.text}#subdirectory={subdirectory}") if found and subdirectory else found
    )


def _in_repository(url: str, commit: str, start: Path, seen: set[Path]) -> Requirement | None:
    if public := _public_url(url):
        return Requirement(f"git+{public}@{commit}", _access_note(url))
    return _in_clone(start / _local_path(url), commit, seen)


def _in_clone(clone: Path, commit: str, seen: set[Path]) -> Requirement | None:
    """Through the clone's remotes, which may be local clones themselves."""
    if clone.resolve() in seen or not git(clone, "rev-parse", "--verify", f"{commit}^{{commit}}"):
        return None
    seen.add(clone.resolve())
    remotes = git(clone, "remote").splitlines()
    pushed = {remote: _newest_pushed(clone, remote, commit) for remote in remotes}
    for remote in sorted(remotes, key=lambda remote: (pushed[remote] != commit, remote != "origin")):
        url = git(clone, "remote", "get-url", remote)
        if not (found := _in_repository(url, pushed[remote] or commit, clone, seen)):
            continue
        if not pushed[remote]:
            return replace(found, note="That commit is on no fetched branch. Make sure that it is pushed.")
        if pushed[remote] != commit:
            return replace(found, note=f"The later commits in {clone} are not pushed, so it leaves them out.")
        return found
    return None


def _newest_pushed(clone: Path, remote: str, commit: str) -> str:
    """The commit, or else its nearest ancestor that the remote is known to have."""
    branches = git(clone, "for-each-ref", "--format=%(objectname)", f"refs/remotes/{remote}/").split()
    return git(clone, "merge-base", commit, *branches)


def _public_url(url: str) -> str | None:
    """Without credentials, and over HTTPS in place of ssh, as the workflow has no key."""
    if scp := _SCP_STYLE.fullmatch(url):
        return f"https://{scp[1]}/{scp[2]}"
    parts = urlsplit(url)
    if parts.scheme in ("ssh", "git+ssh", "git") and "." in (parts.hostname or ""):
        return f"https://{parts.hostname}{parts.path}"
    if parts.scheme in ("http", "https") and not parts.query:  # A query may be a token.
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    return None


def _access_note(url: str) -> str:
    as_it_was = _public_url(url) == url
    return "" if as_it_was else "It does so without credentials. If that URL is private, give it access."


def _local_path(url: str) -> Path:
    return Path(url2pathname(urlsplit(url).path) if url.startswith("file:") else url)


def names_in(config: dict[str, Any], key: str) -> list[str]:
    """Of the plugins or the Markdown extensions, which are a list or a mapping."""
    entries = config.get(key) or []
    return [name for entry in entries for name in ([entry] if isinstance(entry, str) else entry)]


def requirements_file(root: Path, project: Path) -> Path | None:
    """The one nearest to the project's folder among those that list an MkDocs package or Zensical."""
    found = (
        path
        for path in files_to_push(root)
        if path.suffix == ".txt" and "requirements" in f"{path.parent.name}/{path.name}"
        if path.is_file() and _NAMES_MKDOCS.search(path.read_bytes())
    )
    return min(found, key=lambda path: (not path.is_relative_to(project), len(path.parts)), default=None)


def needed_packages(config: dict[str, Any]) -> tuple[list[str], list[str]]:
    """Requirements at the installed versions, and the plugins and extensions of unknown origin."""
    requirements, unknown = [], []
    for name, providers in _providers(config):
        others = [found for found in providers if _normalised(found.name) not in _INCLUDED]
        # The name of a package that came from a URL may be somebody else's on PyPI.
        if not providers or any(found.read_text("direct_url.json") for found in others):
            unknown.append(name)
        else:
            requirements += [f"{found.name}=={found.version}" for found in others]
    if {"social", "optimize"} & {name.removeprefix("material/") for name in names_in(config, "plugins")}:
        requirements.append("mkdocs-material[imaging]")
    return list(dict.fromkeys(requirements)), unknown


def zensical_packages(config: dict[str, Any]) -> tuple[list[str], list[str]]:
    """As `needed_packages`. Zensical has its own versions of most plugins."""
    plugins = [name for name in names_in(config, "plugins") if name in ("mkdocstrings", "markdown-exec")]
    requirements, unknown = needed_packages(config | {"plugins": plugins})
    installed = [f"zensical=={found.version}" for found in distributions(name="zensical")]
    return list(dict.fromkeys([*(installed or [REQUIREMENT]), *requirements])), unknown


def _providers(config: dict[str, Any]) -> Iterator[tuple[str, list[Distribution]]]:
    for name in names_in(config, "plugins"):
        found = _registered("mkdocs.plugins", f"material/{name}") or _registered("mkdocs.plugins", name)
        yield name, found + (_importable("mkdocstrings_handlers") if name == "mkdocstrings" else [])
    for name in names_in(config, "markdown_extensions"):
        yield name, _registered("markdown.extensions", name) or _importable(name.partition(".")[0])


def _registered(group: str, name: str) -> list[Distribution]:
    return [point.dist for point in entry_points(group=group, name=name) if point.dist]


def _importable(module: str) -> list[Distribution]:
    return [found for name in packages_distributions().get(module, []) for found in distributions(name=name)]


def _normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
