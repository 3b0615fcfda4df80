"""What is published for a project's releases."""

import re
import shutil

from tests.support.losses import losses
from tests.support.reading import doxygen_page, write_files
from tests.support.sites import build_site, dev_server, eventually, fetch, run_module, write_project

PICTURE = "smoothing.svg"


def words(node):
    return " ".join(node.get_text(" ").split())


def test_nothing_of_any_release_is_lost(archive, releases_site):
    for release in archive.iterdir():
        assert losses(release, releases_site.folder / "api" / release.name) == []


def test_the_first_page_lists_the_releases(releases_site):
    rows = releases_site.soup("api/index.html").select(".rf-releases tbody tr")
    assert list(map(words, rows)) == [
        "main development since v2.0-rc1 1 0",
        "v2.0-rc1 pre-release since v1.10 0 1",
        "v1.10 default latest since v1.2 3 0",
        "v1.2 since v1.0 3 1",
        "v1.0",
    ]
    changes = words(releases_site.soup("api/v2.0-rc1/reforge/changes.html").article)
    assert "From v1.10 to v2.0-rc1" in changes
    assert "removed Oven::stoke()" in changes


def test_the_releases_have_one_place_in_the_navigation(releases_site):
    links = releases_site.soup("index.html").select(".md-nav--primary > ul > li > a")
    assert list(map(words, links)) == ["Home", "Guide", "Oven API reference"]


def test_an_old_page_says_so_and_names_the_default(releases_site):
    page = releases_site.soup("api/v1.0/class_oven.html")
    assert page.title.text == "Oven (v1.0) - Test"
    assert page.select_one("link[rel=canonical]")["href"] == f"{releases_site.url}api/v1.10/classOven.html"
    assert words(page.select_one(".rf-release")) == "You are reading v1.0, an old release. Go to v1.10"
    assert page.select_one(".rf-release a")["href"] == "../v1.10/classOven.html"
    default = releases_site.soup("api/v1.10/classOven.html")
    assert (default.title.text, words(default.select_one(".rf-release"))) == ("Oven - Test", "")


def test_only_the_default_is_in_the_sitemap(releases_site):
    assert set(re.findall(r"/api/([^/<]+)/", releases_site.text("sitemap.xml"))) == {"v1.10", "reforge"}


def test_a_symbol_opens_to_its_signatures(releases_site):
    members = releases_site.soup("api/v1.10/classOven.html").select(".rf-member:has(.rf-history)")
    histories = {each.select_one(".rf-name").text: words(each.select_one(".rf-history")) for each in members}
    assert histories == {
        "heat": "changed in v1.10 v1.0 declared void heat(int degrees)"
        " v1.10 changed void heat(double degrees)",
        "Mode": "since v1.2 v1.2 added",
        "grill": "since v1.2 v1.2 added",
        "stoke": "deprecated in v1.2 removed in v2.0-rc1 v1.0 declared v1.2 deprecated v2.0-rc1 removed",
        "light": "since v1.10 v1.0 declared v1.2 removed v1.10 added",
    }


def test_only_the_value_that_was_added_to_an_enum_says_so(releases_site):
    rows = releases_site.soup("api/v1.10/classOven.html").select(".rf-values tr:has(.rf-history)")
    assert [words(row.td) for row in rows] == ["Fan"]


def test_equal_pages_and_pictures_are_stored_once(releases_site):
    api = releases_site.folder / "api"
    stored = [path for path in api.glob("*/structTray.html") if "Holds the dough" in path.read_text("utf-8")]
    assert stored == [api / "v1.10/structTray.html"]
    assert list(api.glob(f"*/{PICTURE}")) == [api / "v1.10" / PICTURE]
    default = [path.read_text("utf-8") for path in api.glob("v1.10/*.html")]
    assert all("md-header" in text or "<title>Moved" in text for text in default)


def test_a_picture_that_differs_or_is_kept_stays_in_its_release(archive, tmp_path):
    folder = shutil.copytree(archive, tmp_path / "in")
    with (folder / "v1.2" / PICTURE).open("a", encoding="utf-8") as file:
        file.write("<!-- Drawn again. -->")
    site = build_site(tmp_path / "project", [{"path": folder, "keep": [f"latest/{PICTURE}", "main/*.svg"]}])
    assert {path.parent.name for path in site.folder.glob(f"api/*/{PICTURE}")} == {
        "v1.2",
        "v1.10",
        "latest",
        "main",
    }
    assert site.soup("api/v1.2/baking.html").select_one("article img")["src"] == PICTURE


def test_an_alias_forwards_and_keeps_its_inventories(releases_site):
    assert "../v1.10/classOven.html" in releases_site.text("api/latest/classOven.html")
    for name in ("objects.inv", "doxygen.tag"):
        alias, release = (releases_site.folder / "api" / each / name for each in ("latest", "v1.10"))
        assert alias.read_bytes() == release.read_bytes()
    assert "left behind" not in releases_site.log


def test_links_go_to_the_default_unless_they_name_a_release(releases_site):
    links = releases_site.soup("guide/index.html").select("article a.autorefs")
    assert [link["href"].partition("#")[0] for link in links] == [
        "../api/v1.10/classOven.html",
        "../api/v1.0/class_oven.html",
        "../api/v1.10/structTray.html",
    ]


def test_an_embed_from_an_old_release_shows_its_shared_picture(releases_site):
    assert (
        releases_site.soup("guide/index.html").select_one("article img")["src"] == f"../api/v1.10/{PICTURE}"
    )


def test_a_link_to_what_the_default_lacks_names_the_release_that_has_it(archive, tmp_path):
    site = build_site(tmp_path, [archive], pages={"index.md": "[x][Oven::steam]"}, check=False)
    assert site.status != 0
    assert "Did you mean 'main:Oven::steam'?" in site.log


def test_a_release_opens_on_its_api_and_links_its_coverage(archive, sample, tmp_path):
    for name in ("v1.0", "v1.2"):
        shutil.copytree(archive / name, tmp_path / "in" / name / "html")
        shutil.copy(sample.tracefile, tmp_path / "in" / name)
    site = build_site(tmp_path / "project", [{"path": tmp_path / "in", "source_root": sample.library}])
    assert [link["href"] for link in site.soup("api/index.html").select(".rf-releases th a")] == [
        "v1.2/html/index.html",
        "v1.0/html/index.html",
    ]
    overview = site.soup("api/v1.2/coverage/index.html")
    assert overview.article.find("a", string="API reference")["href"].endswith("/html/index.html")
    assert "<title>Coverage (v1.0)" in site.text("api/v1.0/coverage/index.html")


def test_a_folder_with_its_own_first_page_keeps_it(archive, tmp_path):
    folder = shutil.copytree(archive, tmp_path / "in")
    write_files(folder, {"index.html": doxygen_page("Welcome", "<p>Choose a release.</p>")})
    site = build_site(tmp_path / "project", [folder])
    assert "Choose a release." in site.text("api/index.html")
    assert len(site.soup("api/reforge/releases.html").select(".rf-releases tbody tr")) == 5


def test_a_warm_build_with_a_new_release_equals_a_cold_one(archive, tmp_path):
    folder = shutil.copytree(archive, tmp_path / "in", ignore=shutil.ignore_patterns("v1.10", "latest"))
    build_site(tmp_path / "warm", [folder])
    shutil.copytree(archive / "v1.10", folder / "v1.10")
    sites = [build_site(tmp_path / name, [folder]).folder for name in ("warm", "cold")]
    warm, cold = (
        {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}
        for site in sites
    )
    assert [name for name in {*warm, *cold} if warm.get(name) != cold.get(name)] == []


def test_serve_writes_shared_pages_on_request_and_finds_a_new_release(archive, tmp_path):
    folder = shutil.copytree(archive, tmp_path / "in", ignore=shutil.ignore_patterns("v2*"))
    write_project(tmp_path / "project", [folder / "v*"])
    with dev_server(tmp_path / "project", "mkdocs", "serve") as url:
        assert "../v1.10/structTray.html" in fetch(f"{url}api/v1.2/structTray.html")
        assert "writeTheme" in fetch(f"{url}api/reforge/theme-2.js")
        shutil.copytree(archive / "v2.0-rc1", folder / "v2.0")
        assert eventually(lambda: "Read v2.0" in (fetch(f"{url}api/") or ""))


def test_exported_markdown_names_each_release_but_the_default(archive, tmp_path):
    run_module(tmp_path, "mkdocs_reforge", "export", "markdown", str(archive), "-o", "out")
    kinds = {"v1.0": "an old release", "v2.0-rc1": "a pre-release", "main": "a development version"}
    for release, kind in kinds.items():
        pages = list((tmp_path / "out" / release).rglob("*.md"))
        assert len(pages) > 5
        for page in pages:
            notice = page.read_text(encoding="utf-8").split("\n\n")[1].strip()
            text, link = re.fullmatch(r"> (.*) \[Go to v1\.10\]\((.*)\)", notice).groups()
            assert text == f"You are reading {release}, {kind}."
            assert (page.parent / link).samefile(tmp_path / "out/v1.10/index.md")
    assert "You are reading" not in (tmp_path / "out/v1.10/classOven.md").read_text(encoding="utf-8")
