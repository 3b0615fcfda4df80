"""What a site publishes of its sources, and what it keeps of the old site."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import sites
from tests.support.reading import doxygen_page, write_files

TRACEFILE = "SF:a.c\nDA:1,1\nend_of_record\n"
TREE = {
    "index.html": doxygen_page("Start", '<p><a href="more.html">More</a></p>'),
    "more.html": doxygen_page("More", f'{"<p>Text</p>" * 100}<p><a id="deep"></a>Deep</p>'),
}


def text_of(folder):
    return "".join(path.read_text("latin-1") for path in folder.rglob("*") if path.is_file())


@settings(max_examples=6)
@given(random=st.randoms(use_true_random=False))
def test_a_source_in_the_docs_folder_publishes_nothing_but_its_pages(tmp_path_factory, host, random):
    project = write_files(
        tmp_path_factory.mktemp("project"), {"private/.env": "canary", "private/a.md": "canary"}
    )
    place = random.choice(["docs/html", "docs/old/html", "legacy"])
    unwanted = {"notes.md": "<script>canary</script>", "sub/run.js": "canary", "sub/data.txt": "canary"}
    tree = write_files(project / place, TREE | unwanted)
    write_files(project / "docs", {"html-guide.md": "# Guide", "logo.txt": "Logo"})
    if place == "legacy":
        (project / "docs/html").symlink_to(tree)
    for name, target in {"env.txt": "private/.env", "page.md": "private/a.md", "folder": "private"}.items():
        (tree / random.choice(["", "sub"]) / name).symlink_to(project / target)
    site = sites.build_site(
        project, [random.choice([place, "docs/html" if place == "legacy" else place])], host=host
    )
    assert "canary" not in text_of(site.folder)
    assert all((site.folder / url).exists() for url in ("api/more.html", "html-guide/index.html", "logo.txt"))
    assert "notes.md" in site.log


def test_guides_stay_where_the_source_is_the_whole_docs_folder(tmp_path, host):
    write_files(tmp_path / "docs/html", TREE | {"notes.md": "canary"})
    site = sites.build_site(tmp_path, ["docs"], pages={"guide.md": "# Guide"}, host=host)
    assert ("canary" in text_of(site.folder), "Guide" in site.text("guide/index.html")) == (False, True)


@pytest.fixture(scope="module")
def moved(sample, tmp_path_factory, host):
    project = tmp_path_factory.mktemp("moved")
    extra = {
        "old.xhtml": TREE["more.html"],
        "doxygen.tag": "<tagfile>Theirs</tagfile>",
        "CNAME": "example.org",
    }
    write_files(project / "html", TREE | extra | {"run.js": "run()", "faq/index.html": TREE["more.html"]})
    sources = [
        {"path": "html", "redirect_from": "", "keep": ["CNAME", "*.js", "*.pdf"]},
        {"path": sample.coverage, "redirect_from": "lcov"},
    ]
    return sites.build_site(project, sources, pages={"faq.md": "# Mine"}, host=host)


def test_old_urls_forward_with_their_anchors(moved, serve, page):
    url = serve(moved.folder, "/project/")
    for old, new in {
        "more.html#deep": "api/more.html#deep",
        "old.xhtml#deep": "api/old.html#deep",
        "lcov/src/gain.cpp.func.html": "coverage/src/gain.cpp.gcov.html#functions",
        "lcov/": "coverage/index.html",
    }.items():
        page.goto(url + old)
        page.wait_for_url(url + new)


def test_the_sites_own_pages_win_over_old_urls(moved):
    assert ("Home" in moved.text("index.html"), "Mine" in moved.text("faq/index.html")) == (True, True)
    assert "The old URL /faq/index.html does not forward" in moved.log


def test_tag_files_and_kept_files_are_at_both_addresses(moved):
    for folder in ("", "api/"):
        assert moved.text(f"{folder}doxygen.tag") == "<tagfile>Theirs</tagfile>"
        assert moved.text(f"{folder}CNAME") == "example.org"
    assert not list(moved.folder.rglob("run.js"))
    assert "'*.pdf' matches nothing" in moved.log


def test_a_tag_file_does_not_name_what_is_excluded(tmp_path, build_site):
    write_files(tmp_path, TREE | {"project.tag": "<tagfile>more.html</tagfile>"})
    tags = build_site([{"path": tmp_path, "exclude": ["more.html"]}]).text("api/project.tag")
    assert ("index.html" in tags, "more.html" in tags) == (True, False)


def test_links_to_an_absent_optional_source_are_text(build_site, host):
    guide = (
        "[rate](coverage/index.md) ![badge](coverage/badge.svg) [page](api/a.html#b) [name][ns::Task]"
        " [home](index.md)\n\n@reforge coverage\n\n@reforge symbol ns::Task"
    )
    site = build_site(
        [{"path": "html", "optional": True}, {"path": "build/lcov.info", "optional": True}],
        host=host,
        pages={"guide.md": guide},
        nav=["index.md", "guide.md", {"Generated": ["api/index.md", {"Tests": "coverage/index.md"}]}],
    )
    article = site.soup("guide/index.html").article
    assert (article.p.text, [link.text for link in article.select("a[href]")]) == (
        "rate badge page name home",
        ["home"],
    )
    assert "Generated" not in site.text("index.html")
    assert "lcov.info: is optional and absent" in site.log


def test_absent_coverage_hides_no_other_mistake(sample, build_site):
    sources = [sample.html, {"path": "lcov.info", "optional": True}]
    site = build_site(sources, pages={"index.md": "[a][ripple::Gian] [b](api/none.html)"}, check=False)
    assert (site.status, "ripple::Gian" in site.log, "api/none.html" in site.log) == (1, True, True)


@pytest.mark.parametrize("second", [None, TRACEFILE[:-5]])
def test_fail_under_fails_on_an_absent_or_damaged_tracefile(tmp_path, second):
    write_files(tmp_path, {"a.info": TRACEFILE} | ({"b.info": second} if second else {}))
    sites.write_project(tmp_path, [{"path": ["a.info", "b.info"], "optional": True, "fail_under": 50}])
    run = sites.run_module(tmp_path, "mkdocs", "build", check=False)
    assert (run.returncode, "The check cannot pass" in run.stdout) == (1, True)


def test_a_path_that_no_disk_can_hold_costs_only_its_page(tmp_path, build_site):
    paths = ["a.c", "/".join(["d" * 200] * 30) + "/deep.c", "?" * 200 + ".c", "index.html/b.c"]
    write_files(tmp_path, {"a.info": "".join(TRACEFILE.replace("a.c", path) for path in paths)})
    site = build_site([tmp_path / "a.info"], check=False)
    assert ("ERROR" in site.log, "cannot be published" in site.log) == (False, True)
    assert "Test coverage" in site.text("coverage/a.c.gcov.html") and site.text("coverage/index.html")


def test_the_cache_is_never_published(tmp_path):
    write_files(tmp_path, {"a.info": TRACEFILE})
    assert not list(
        sites.build_site(tmp_path, ["a.info"], options={"cache_dir": "docs"}).folder.rglob("*.pack")
    )
    assert (
        "would be published"
        in sites.build_site(tmp_path, ["a.info"], options={"cache_dir": "site"}, check=False).log
    )
