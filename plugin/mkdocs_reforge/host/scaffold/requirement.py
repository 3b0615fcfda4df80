"""What the workflow gives to pip to install this package. Never its name, which anybody could register."""

import json
import re
from dataclasses import dataclass, replace
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from mkdocs_reforge.host.scaffold.git import git, is_tracked
from mkdocs_reforge.model.problems import BuildError

#: As in `git@github.com:owner/name.git`. The dot tells a host from a drive or an alias of ssh.
_SCP_STYLE = re.compile(r"(?:[^@/]+@)?([\w-]+\.[\w.-]+):(?!//)/?(.+)")
_CREDENTIALS = re.compile(r"https?://[^/\s]*@|://[^/\s]*:[^/\s]*@", re.IGNORECASE)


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
