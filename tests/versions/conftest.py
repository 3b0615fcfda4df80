"""A small library in five releases, as Doxygen documents them."""

import shutil

import pytest

from tests.sample.generate import LIBRARY, run_doxygen, trim
from tests.support import sites
from tests.support.reading import write_files
from tests.support.tools import needs

_OPTIONS = {
    "PROJECT_NAME": "Oven",
    "INPUT": ".",
    "EXTRACT_ALL": "NO",
    "HIDE_UNDOC_MEMBERS": "YES",
    "STRIP_FROM_INC_PATH": ".",
    "HAVE_DOT": "NO",
    "USE_MATHJAX": "NO",
    "SOURCE_BROWSER": "NO",
    "WARNINGS": "NO",
    "WARN_IF_UNDOCUMENTED": "NO",
    "IMAGE_PATH": LIBRARY / "docs",
}
_FILLER = "".join(f"/// Setting {number}.\nint setting{number};\n" for number in range(30))


def sources(step):
    """The library at each of its releases, counted from 0."""

    def at(steps, code):
        return code * (step in steps)

    oven = f"""/// @file

/// Bakes {"bread with glowing coals" if step == 0 else "cakes with electricity"}.
class Oven {{
public:
{_FILLER}
/// Heats up.
void heat({"int" if step < 2 else "double"} degrees);
{at([1, 2, 3, 4], "/// Browns the top.")}
{at([1, 2, 3, 4], "void grill();")}
{at([0, 1, 2], "/// Adds coal.")}
{at([1, 2], "/// @deprecated Use heat().")}
{at([0, 1, 2], "void stoke();")}
{at([0, 2, 3, 4], "/// Lights the inside.")}
{at([0, 2, 3, 4], "void light();")}
{at([2, 3, 4], "/// Rings the bell.")}
void ring();
{at([4], "/// Adds steam.")}
{at([4], "void steam();")}
/// How it heats.
enum Mode {{
Top, ///< From above.
{at([1, 2, 3, 4], "Fan, ///< From all sides.")}
}};
{_FILLER.replace("setting", "option")}
}};
"""
    files = {
        "oven.h": oven,
        "tray.h": "/// @file\n\n/// Holds the dough.\nstruct Tray {\n/// In centimetres.\nint width;\n};\n",
        "guide.dox": "/** @page baking Baking\n@image html smoothing.svg\n@section flow Flow\nUse a Tray. */",
    }
    files["limits.h" if step else "limits.c"] = "/// @file\n\n/// In degrees.\n#define HOTTEST 300\n"
    if step >= 2:
        files["timer.h"] = (
            "/// @file\n\n/// Counts down.\nstruct Timer {\n/// What is left.\nint seconds;\n};\n"
        )
    return files


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """The oldest has other page names. `latest` is v1.10, and `main` follows the pre-release."""
    needs("doxygen")
    folder = tmp_path_factory.mktemp("archive")
    for step, name in enumerate(["v1.0", "v1.2", "v1.10", "v2.0-rc1", "main"]):
        source = write_files(tmp_path_factory.mktemp("oven"), sources(step))
        names = "NO" if step == 0 else "YES"
        run_doxygen(folder / name, source=source, PROJECT_NUMBER=name, CASE_SENSE_NAMES=names, **_OPTIONS)
    trim(folder)
    shutil.copytree(folder / "v1.10", folder / "latest")
    return folder


@pytest.fixture(scope="session")
def releases_site(archive, serve, tmp_path_factory):
    """With instant navigation, served at `.url` under a sub-path."""
    project = tmp_path_factory.mktemp("releases")
    url = serve(project / "site", "/oven/")
    guide = "# Guide\n\n[now][Oven::heat] [then][v1.0:Oven::heat] [alias][latest:Tray]\n"
    guide += "\n@reforge symbol v1.2:Baking\n"
    theme = {"features": ["navigation.instant"]}
    site = sites.build_site(project, [archive], pages={"guide.md": guide}, theme=theme, site_url=url)
    site.url = url
    return site
