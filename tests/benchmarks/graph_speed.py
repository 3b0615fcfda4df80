"""Times large include graphs beside the run that made them."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.coverage import Timing
from tests.sample.generate import run_doxygen

MODULES, HEADERS = 10, 60
SYSTEM = ["algorithm", "array", "cstdint", "functional", "map", "memory", "string", "utility", "vector"]


def write_headers(folder, modules):
    """Each header includes a few earlier ones, mostly of its own module, as in a layered library."""
    chance = random.Random(1)
    for module in range(modules):
        (folder / f"module{module}").mkdir(parents=True)
        for number in range(HEADERS):
            own = [f"module{module}/part{module}_{other}.h" for other in range(number)]
            core = [f"module0/part0_{other}.h" for other in range(HEADERS // 2)] if module else []
            names = chance.sample(own, min(3, len(own))) + chance.sample(core, min(1, len(core)))
            lines = [f'#include "{name}"' for name in names] + [f"#include <{chance.choice(SYSTEM)}>"]
            text = "\n".join([*lines, f"int function{module}_{number}();", ""])
            (folder / f"module{module}/part{module}_{number}.h").write_text(text)


def time_graphs(folder, modules=MODULES):
    """A cold build of the whole site, against Doxygen and dot. Both use every core."""
    folder = Path(folder)
    write_headers(folder / "source", modules)
    options = {
        "INPUT": ".",
        "INCLUDE_PATH": ".",
        "EXAMPLE_PATH": "",
        "IMAGE_PATH": "",
        "STRIP_FROM_INC_PATH": "",
    }
    start = time.perf_counter()
    html = run_doxygen(
        folder / "html", source=folder / "source", DOT_IMAGE_FORMAT="png", DOT_GRAPH_MAX_NODES=100, **options
    )
    made = time.perf_counter()
    command = [sys.executable, "-m", "mkdocs_reforge", "build", html, "-o", folder / "site"]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"XDG_CACHE_HOME": str(folder)})
    work = f"a tree of {len(list(html.glob('*__incl.map'))):,} include graphs of up to 100 nodes"
    return Timing(work, time.perf_counter() - made, "Doxygen + dot", made - start, 2)
