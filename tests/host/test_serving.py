import shutil

import pytest

from tests.support.sites import dev_server, eventually, fetch


@pytest.fixture(scope="module")
def served(sample, build_site, tmp_path_factory):
    tree = shutil.copytree(sample.html, tmp_path_factory.mktemp("input") / "html")
    site = build_site([tree], site_url="https://example.org/docs/")
    with dev_server(site.project, "mkdocs", "serve") as url:
        yield site.project, tree, f"{url}docs/"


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


def test_a_regenerated_input_is_noticed(served):
    _, tree, url = served
    for name in ("classripple_1_1Buffer.html", "index.html"):
        (tree / name).write_text((tree / name).read_text().replace("owns its", "holds its") + "\n")
    assert eventually(lambda: "holds its memory" in fetch(f"{url}api/classripple_1_1Buffer.html"))
