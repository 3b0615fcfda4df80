"""Names that differ only by case, which the usual disks of macOS and Windows cannot tell apart."""

from pathlib import Path

from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.plan import Plan
from mkdocs_reforge.build.publish import case_clashes
from mkdocs_reforge.model.problems import Problem


def leave_out_clashes(build: Build, plan: Plan, folder: Path) -> None:
    for kept, left in case_clashes(plan, folder):
        del plan.outputs[left]
        build.problems.append(Problem(left, f"is left out, since this disk cannot tell its name from {kept}"))
