"""Names that differ only by case, which the usual disks of macOS and Windows cannot tell apart."""

from pathlib import Path

from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.outputs import ForwardOutput
from mkdocs_reforge.build.plan import Plan
from mkdocs_reforge.model.problems import Problem


def leave_out_clashes(build: Build, plan: Plan, folder: Path) -> None:
    for kept, left in _clashes(plan, folder):
        del plan.outputs[left]
        build.problems.append(Problem(left, f"is left out, since this disk cannot tell its name from {kept}"))


def _clashes(plan: Plan, site: Path) -> list[tuple[str, str]]:
    """Pairs of URLs that differ only by case, if the site's disk cannot tell them apart."""
    first: dict[str, str] = {}
    pairs = [(other, url) for url in plan.outputs if (other := first.setdefault(url.lower(), url)) != url]
    if not pairs:
        return []
    probe = site / ".reforge-Case"
    site.mkdir(parents=True, exist_ok=True)
    probe.touch()
    folds_case = (site / probe.name.lower()).exists()
    probe.unlink()
    if not folds_case:
        return []
    for _, url in pairs:  # There, a page answers under both names by itself.
        if isinstance(output := plan.outputs[url], ForwardOutput) and output.target.lower() == url.lower():
            del plan.outputs[url]
    return [pair for pair in pairs if pair[1] in plan.outputs]
