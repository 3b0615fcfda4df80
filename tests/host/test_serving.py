import shutil
import time
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup

from tests.support.reading import write_files
from tests.support.sites import commit_all, dev_server, eventually, fetch, module_of, write_project


@pytest.fixture(scope="module")
def served(sample, tmp_path_factory, host):
    tree = shutil.copytree(sample.html, tmp_path_factory.mktemp("input") / "html")
    project = tmp_path_factory.mktemp("served")
    write_project(project, [tree], site_url="https://example.org/docs/")
    with dev_server(project, *module_of(host), "serve") as url:
        yield project, tree, f"{url}docs/"


def test_pages_and_data_are_written_on_request(served):
    _, _, url = served
    assert "owns its memory" in fetch(f"{url}api/classripple_1_1Buffer.html")
    assert "Getting started" in fetch(f"{url}api/")
    assert fetch(f"{url}api/reforge/tree/root.js").startswith("reforgeData(")
    assert fetch(f"{url}api/absent.html") is None


def test_an_edit_of_markdown_reaches_the_generated_pages_navigation(served):
    project, _, url = served
    (project / "docs/news.md").write_text("# Fresh news")
    assert eventually(lambda: "Fresh news" in fetch(f"{url}api/classripple_1_1Buffer.html"))


def test_a_new_embed_gets_its_drawing(served):
    project, _, url = served
    (project / "docs/drawn.md").write_text("@reforge diagram gain.h kind=include depth=1\n\n[Gain][]")
    page = BeautifulSoup(eventually(lambda: fetch(f"{url}drawn/")), "html.parser")
    assert "stage.h" in fetch(urljoin(f"{url}drawn/", page.select_one("article figure")["data-src"]))
    assert "classripple_1_1Gain.html" in page.select_one("a.autorefs")["href"]


def test_a_regenerated_input_is_noticed(served):
    _, tree, url = served
    for name in ("classripple_1_1Buffer.html", "index.html"):
        (tree / name).write_text((tree / name).read_text().replace("owns its", "holds its") + "\n")
    assert eventually(lambda: "holds its memory" in fetch(f"{url}api/classripple_1_1Buffer.html"))


@pytest.mark.parametrize("flags", [(), ("--dirty",)])
def test_an_input_whose_folder_is_made_again_is_followed(build_site, tmp_path, flags):
    def measure(count):
        write_files(tmp_path / "build", {"t.info": f"SF:a.c\nDA:1,1\nDA:2,{count}\nend_of_record\n"})

    measure(0)
    site = build_site([tmp_path / "build"], pages={"rate.md": "@reforge coverage a.c"})
    with dev_server(site.project, "mkdocs", "serve", *flags) as url:
        pages = [f"{url}coverage/a.c.gcov.html", f"{url}rate/"]
        assert all("50.0%" in fetch(page) for page in pages)
        shutil.rmtree(tmp_path / "build")
        time.sleep(1.5)  # Long enough for a watcher to see that it is gone.
        measure(1)
        assert eventually(lambda: all("100.0%" in (fetch(page) or "") for page in pages))
        (site.project / "docs/news.md").write_text("# Fresh news")
        assert eventually(lambda: "Fresh news" in (fetch(pages[0]) or ""))


def test_a_git_ref_that_moves_is_followed(tmp_path):
    def measure(count):
        commit_all(write_files(tmp_path, {"t.info": f"SF:a.c\nDA:1,1\nDA:2,{count}\nend_of_record\n"}))

    config = (
        "site_name: A\ntheme: material\nplugins:\n- reforge:\n    sources:\n    - path: git:HEAD:t.info\n"
    )
    write_files(tmp_path, {"mkdocs.yml": config, "docs/index.md": "# A", ".gitignore": ".cache\n"})
    measure(0)
    with dev_server(tmp_path, "mkdocs", "serve") as url:
        page = f"{url}coverage/a.c.gcov.html"
        assert "50.0%" in fetch(page)
        measure(1)
        assert eventually(lambda: "100.0%" in (fetch(page) or ""))
