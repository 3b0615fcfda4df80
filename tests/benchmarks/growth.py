"""Time and memory of a cold build, for each kind of input at a usual size and at ten times that.

python -m tests.benchmarks.growth
"""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.projects import build, size, write_project
from tests.support.reading import write_files


def tree(folder, scale):
    def header(n):
        members = "".join(
            f"/** Does step {m} of job {n}. */ int step{m}(Job{n} &job) const;\n" for m in range(15)
        )
        include, base = (f'#include "job{n // 4}.h"\n', f": public Job{n // 4}") if n else ("", "")
        return (
            f"{include}namespace n {{\n/** Job {n}. */\nclass Job{n} {base} {{\npublic:\n{members}}};\n}}\n"
        )

    write_files(folder, {f"job{n}.h": header(n) for n in range(250 * scale)})
    options = (
        "EXTRACT_ALL=YES\nGENERATE_TREEVIEW=YES\nGENERATE_LATEX=NO\nHAVE_DOT=NO\nCLASS_GRAPH=TEXT\nQUIET=YES"
    )
    subprocess.run(["doxygen", "-"], input=options, text=True, cwd=folder, check=True)
    return folder / "html"


def tracefile(folder, scale):
    names = [f"part{n // 20}/file{n}.c" for n in range(100 * scale)]
    write_files(
        folder, {name: "".join(f"int {Path(name).stem}_{n}(void);\n" for n in range(300)) for name in names}
    )
    records = "".join(f"DA:{n},{n % 3}\n" for n in range(1, 300, 2))
    sections = (f"SF:{folder}/{name}\nFN:1,f\nFNDA:1,f\n{records}end_of_record\n" for name in names)
    return write_files(folder, {"a.info": "".join(sections)}) / "a.info"


def report(folder, scale):
    subprocess.run(["genhtml", "-q", "-o", folder / "html", tracefile(folder, scale)], check=True)
    return folder / "html"


def navtree(folder, scale):
    rows = "".join(f'[ "f{n}", "a_8h.html#a{n}", null ],\n' for n in range(5000 * scale))
    return write_files(folder, {"a.js": f"var a_8h = [\n{rows}];"}) / "a.js"


def table(folder, scale):
    rows = "".join(f"_Z7f{n:06}v\t{n % 3}\n" for n in range(2000 * scale))
    return write_files(folder, {"a.txt": f"Function Name\tHit count\n{rows}"}) / "a.txt"


def main():
    print("| input | MB | seconds | peak MB |\n|---|--:|--:|--:|")
    for make in (tree, tracefile, report, navtree, table):
        figures = []
        for scale in (1, 10):
            with TemporaryDirectory() as name:
                path = make(Path(name, "input"), scale)
                project = write_project(Path(name), [path])
                megabytes = (size(path) or path.stat().st_size) / 1e6
                seconds = min(build(project, cold=True).seconds for _ in range(2))
                figures.append(
                    (megabytes, seconds, build(project, cold=True, watch_memory=True).peak_bytes / 1e6)
                )
        cells = (f"{usual:.3g} → {tenfold:.3g}" for usual, tenfold in zip(*figures, strict=True))
        print(f"| {make.__name__} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
