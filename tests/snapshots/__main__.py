import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.snapshots.take import CASES, EXPECTED
from tests.support.reading import write_files

for name, take in CASES.items():
    with TemporaryDirectory() as project:
        snapshots = take(Path(project))
    shutil.rmtree(EXPECTED / name, ignore_errors=True)
    write_files(EXPECTED / name, snapshots)
