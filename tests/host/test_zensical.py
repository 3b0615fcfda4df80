"""What only the Zensical host does. Tests with the `host` fixture run on it too."""

import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mkdocs_reforge.host.scaffold import scaffold
from mkdocs_reforge.host.scaffold.config import load
from mkdocs_reforge.host.scaffold.hosts import ZENSICAL
from mkdocs_reforge.host.zensical import command
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.sources.writing import folder_digests
from tests.support.browser import axe_violations
from tests.support.reading import doxygen_page, write_files
from tests.support.sites import Site, commit_all, dev_server, eventually, fetch, run_module, run_program
from tests.support.tools import needs

TREE = {
    "html/index.html": doxygen_page("Start", 'Hello <a href="more.html">there</a>'),
    "html/more.html": doxygen_page("More", "More"),
    "docs/index.md": "# Home\n",
}
YAML = "site_name: A\nplugins:\n- reforge: {sources: [html]}\n"
TOML = '[project]\nsite_name = "A"\n[project.plugins.reforge]\nsources = ["html"]\n'


def build(project, files, *flags):
    write_files(project, TREE | files)
    run = run_module(project, "mkdocs_reforge", "zensical", "build", *flags, check=False)
    assert "Traceback" not in run.stdout
    return Site(project, run.stdout, run.returncode)


def users_files(project):
    return {name: digest for name, digest in folder_digests(project).items() if not name.startswith("site/")}


def test_zensical_toml_comes_first_and_keeps_the_default_extensions(tmp_path):
    guide = "# Home\n\n!!! note\n    Mind ==this==.\n\n[More](api/more.html)\n"
    config = f'{TOML}[project.plugins.llmstxt]\nsections = {{All = ["*.md"]}}\n'
    config = config.replace("[project]", '[project]\nsite_url = "https://example.org/"')
    files = {"zensical.toml": config, "mkdocs.yml": "not: [valid", "docs/index.md": guide}
    before = users_files(write_files(tmp_path, TREE | files))
    site = build(tmp_path, files, "--strict")
    assert site.status == 0, site.log
    assert site.soup("index.html").select_one(".admonition mark").text == "this"
    assert site.soup("api/more.html").select_one("meta[name=generator]")["content"].startswith("zensical")
    assert users_files(tmp_path) == before
    published = [path for path in site.folder.rglob("*") if path.is_file()]
    assert [p for p in published if b"reforge-entry" in p.read_bytes() or "reforge-entry" in str(p)] == []


def test_tags_inheritance_and_paths_mean_what_they_do_in_the_project(tmp_path, monkeypatch):
    monkeypatch.setenv("TREE", "html")
    base = """
site_name: !ENV [UNSET_NAME, Inherited]
markdown_extensions:
  - pymdownx.snippets: {check_paths: true, base_path: [..]}
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
      emoji_generator: !!python/name:material.extensions.emoji.to_svg
  - toc:
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: none}}
plugins:
  git-revision-date-localized: {}
  minify: {minify_html: true}
  reforge:
    sources: [!ENV TREE]
"""
    guide = '# Big Title\n\n:material-check:\n\n--8<-- "notes.txt"\n\n@reforge symbol More\n'
    files = {"../base.yml": base, "../notes.txt": "From outside", "mkdocs.yml": "INHERIT: ../base.yml"}
    write_files(tmp_path / "manual", TREE | {"docs/index.md": guide})
    write_files(tmp_path / "manual", files)
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2020-01-05T10:00:00Z")
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-01-05T10:00:00Z")
    commit_all(tmp_path)
    site = build(tmp_path / "manual", {"docs/index.md": guide}, "--strict")
    assert site.status == 0, site.log
    home, generated = site.soup("index.html"), site.soup("api/more.html")
    assert (
        home.select_one("h1#Big-Title") and home.select_one(".twemoji svg") and home.select_one(".rf-embed")
    )
    assert "From outside" in home.text and "January 5, 2020" in home.text
    assert generated.title.text == "More - Inherited"
    assert not generated.select(".md-source-file")


def test_strict_counts_the_warnings_of_both_tools(tmp_path):
    theirs, ours = "[a](absent.md)\n\n", "[b][Absent]\n"
    both = build(tmp_path, {"mkdocs.yml": YAML, "docs/index.md": theirs + ours}, "--strict")
    assert both.status == 1
    assert "page does not exist" in both.log and "'Absent'" in both.log
    assert build(tmp_path, {"mkdocs.yml": f"{YAML}strict: true", "docs/index.md": theirs}).status == 1
    assert build(tmp_path, {"mkdocs.yml": YAML, "docs/index.md": theirs + ours}).status == 0


def test_a_link_that_seeks_a_generated_page_in_the_wrong_folder_is_a_warning(tmp_path):
    wrong = "[a](api/more.html) [b](../../api/more.html) [c](../html/more.html) [d](api/index.html)"
    right = "[e](../api/more.html) [f](../old/more.html) [g](../javadoc/index.html) [h](../../other/)"
    config = YAML.replace("[html]", "[{path: html, redirect_from: old}]")
    site = build(tmp_path, {"mkdocs.yml": config, "docs/sub/a.md": f"{wrong} {right}"}, "--strict")
    assert site.status == 1
    assert re.findall(r"sub/a.md: the link to (\S+) leads to no page. Did you mean (\S+)\?", site.log) == [
        ("sub/api/more.html", "../api/more.html"),
        ("../api/more.html", "../api/more.html"),
        ("html/more.html", "../api/more.html"),
        ("sub/api/index.html", "../api/index.html"),
    ]
    assert "with 4 warnings" in site.log


@pytest.mark.parametrize("use_directory_urls", [True, False])
def test_llms_txt_lists_a_source_once_and_links_to_no_empty_page(tmp_path, use_directory_urls):
    config = f"{YAML}- llmstxt: {{full_output: full.txt, sections: {{All: ['*.md']}}}}\n"
    config += f"site_url: https://example.org/a\nuse_directory_urls: {use_directory_urls}"
    site = build(
        tmp_path, {"mkdocs.yml": config, "docs/index.md": "# Home\n\n- [API](api/index.md)"}, "--strict"
    )
    assert site.status == 0, site.log

    def links(name):
        return re.findall(r"\[(.*?)\]\(<https://example.org/a/(.*?)>", (site.folder / name).read_text())

    assert links("llms.txt") == [("Home", "index.md"), ("Demo API reference", "api/index.html")]
    assert links("index.md") == links("full.txt") == [("API", "api/index.html")]
    assert list(site.folder.rglob("*.md")) == [site.folder / "index.md"]


def test_with_autorefs_a_heading_keeps_its_name(tmp_path):
    guide = "# Home\n\n## Tuning [*more*][More]\n\n## Other\n\n[a][other] [b][More]\n"
    site = build(tmp_path, {"mkdocs.yml": f"{YAML}- autorefs\n", "docs/index.md": guide}, "--strict")
    assert site.status == 0, site.log
    page = site.soup("index.html")
    links = {link.decode_contents(): link["href"] for link in page.select("article a.autorefs")}
    assert links == {"<em>more</em>": "api/more.html", "a": "#other", "b": "api/more.html"}
    assert page.select_one(".md-sidebar--secondary li a").get_text(" ", strip=True) == "Tuning more"


def test_a_source_at_the_root_and_a_site_with_no_home_page(tmp_path):
    files = {"html/index.html": TREE["html/index.html"], "html/more.html": TREE["html/more.html"]}
    write_files(tmp_path, files | {"docs/guide.md": "# Guide", "zensical.toml": TOML})
    run_module(tmp_path, "mkdocs_reforge", "zensical", "build", "--strict")
    site = Site(tmp_path, "", 0)
    assert site.soup("index.html").select('article a[href="api/index.html"]')
    write_files(tmp_path, {"zensical.toml": TOML.replace('"html"', '{path = "html", mount = ""}')})
    run_module(tmp_path, "mkdocs_reforge", "zensical", "build", "--strict")
    assert "Hello" in site.soup("index.html").article.text
    assert site.soup("more.html").select('.md-nav--primary a[href$="guide/"]')
    assert not (site.folder / "api").exists()


def test_the_search_dialog_by_keyboard_on_a_server_and_on_a_disk(tmp_path, serve, page):
    guide = "# Home\n\n## More ovens\n\nThey bake `<b>bread</b>`.\n"
    config = f"{YAML}- offline\ntheme: {{font: false, features: [search.highlight]}}"
    site = build(tmp_path, {"mkdocs.yml": config, "docs/index.md": guide}, "--strict")
    page.goto(f"{serve(site.folder)}api/index.html")
    dialog, rows = page.get_by_role("dialog", name="Search"), page.locator(".rf-search a")
    page.keyboard.press("Control+k")
    page.keyboard.type("more")
    expect(rows).to_contain_text(["More", "More ovens"])
    assert axe_violations(page, ".rf-search") == []
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    page.goto((site.folder / "api/index.html").as_uri())
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("bread")
    expect(rows).to_have_text([re.compile("They bake <b>bread</b>")])
    page.keyboard.press("ArrowDown")
    expect(rows.first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site.folder.as_uri()}/index.html?h=bread#more-ovens")
    expect(page.locator("article mark")).to_have_text("bread")


def test_a_disabled_plugin_leaves_the_guides_to_zensical(tmp_path):
    site = build(tmp_path, {"mkdocs.yml": YAML.replace("{", "{enabled: false, ")}, "--strict")
    assert "Home" in site.text("index.html")
    assert not (site.folder / "api").exists()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "has no zensical.toml or mkdocs.yml"),
        ({"zensical.toml": "[project"}, "zensical.toml: cannot be read"),
        ({"mkdocs.yml": "site_name: A"}, "must have one `reforge` entry"),
        ({"mkdocs.yml": YAML.replace("[html]", "3")}, "option 'sources': Expected a list"),
        ({"mkdocs.yml": f"{YAML}site_dir: ."}, "each build empties it"),
        ({"mkdocs.yml": f"{YAML}site_dir: html"}, "which each build empties"),
        ({"mkdocs.yml": f"{YAML}markdown_extensions: [absent_module]"}, "absent_module"),
        (
            {"mkdocs.yml": f"{YAML}theme: {{custom_dir: theme}}", "theme/main.html": "{{ page.content }}"},
            "has no place for `extra_css`",
        ),
    ],
)
def test_a_build_that_cannot_work_says_why_and_changes_nothing(tmp_path, files, message):
    before = folder_digests(write_files(tmp_path, TREE | files | {"site/old.html": "Old"}))
    site = build(tmp_path, files)
    assert site.status == 1
    assert message in site.log
    assert folder_digests(tmp_path) == before


def test_a_missing_or_old_zensical_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    with pytest.raises(BuildError, match=r"is not installed.*pip install"):
        command.installed_version()
    old = write_files(
        tmp_path / "old", {"zensical-0.0.57.dist-info/METADATA": "Name: zensical\nVersion: 0.0.57"}
    )
    monkeypatch.setattr(sys, "path", [str(old)])
    with pytest.raises(BuildError, match=r"0\.0\.57 is too old"):
        command.installed_version()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_build_leaves_nothing_behind(tmp_path, stop):
    """A Markdown extension holds Zensical up until the signal comes."""
    holder = "import os, signal\nopen(os.environ['STARTED'], 'w').write(f'{os.getpid()}.')\nsignal.pause()"
    config = f"{YAML}markdown_extensions: [holder]"
    project = write_files(tmp_path / "project", TREE | {"mkdocs.yml": config, "site/old.html": "Old"})
    write_files(tmp_path, {"modules/holder.py": holder, "started": ""})
    (tmp_path / "tmp").mkdir()
    before, started = folder_digests(project), tmp_path / "started"
    places = {"PYTHONPATH": tmp_path / "modules", "TMPDIR": tmp_path / "tmp", "STARTED": started}
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background shell passes on "ignore".
    arguments = [sys.executable, "-m", "mkdocs_reforge", "zensical", "build"]
    with subprocess.Popen(arguments, cwd=project, env=os.environ | places) as process:
        has_started = eventually(lambda: started.read_text().endswith("."), 120)
        process.send_signal(stop)
        assert process.wait(60) != 0 and has_started
    assert folder_digests(project) == before
    assert list((tmp_path / "tmp").iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()[:-1]), 0)


def test_the_server_outlives_a_mistake_in_the_configuration(tmp_path, capfd):
    write_files(tmp_path, TREE | {"zensical.toml": TOML})
    printed = []

    def has_failed():
        printed.append(capfd.readouterr().err)
        return "zensical.toml: cannot be read" in "".join(printed)

    with dev_server(tmp_path, "mkdocs_reforge", "zensical", "serve") as url:
        write_files(tmp_path, {"zensical.toml": "[project"})
        assert eventually(has_failed)
        write_files(tmp_path, {"zensical.toml": TOML.replace('"A"', '"Renamed"')})
        assert eventually(lambda: "More - Renamed" in (fetch(f"{url}api/more.html") or ""))


def test_init_writes_a_project_and_a_workflow_that_builds_it(tmp_path):
    project = write_files(tmp_path / "project", {"html/index.html": TREE["html/index.html"]})
    origin = "git+https://example.org/r@1"
    run = run_module(project, "mkdocs_reforge", "init", "html", "--host", "zensical", "--from", origin)
    assert "Run `mkdocs-reforge zensical serve`" in run.stdout
    assert not (project / "mkdocs.yml").exists()
    workflow = project / ".github/workflows/pages.yml"
    run_program(project, needs("actionlint", "bash"), workflow)
    commands = [step.get("run", "") for step in load(workflow.read_text())["jobs"]["build"]["steps"]]
    assert f"pip install zensical=={command.installed_version()}" in "".join(commands).replace("'", "")
    script = next(each for each in commands if "zensical build" in each)
    assert "--strict" in script
    run_program(project, "bash", "-c", f"SITE_URL=https://example.org/r RUNNER_TEMP='{tmp_path}'; {script}")
    assert "<loc>https://example.org/r/api/</loc>" in (tmp_path / "site/sitemap.xml").read_text()


def test_init_after_zensical_new_names_its_workflow_and_ignores_its_example_address(tmp_path):
    run_module(tmp_path, "zensical", "new")
    write_files(tmp_path, TREE | {".github/workflows/test.yml": "# - uses: actions/deploy-pages@v5"})
    run = run_module(tmp_path, "mkdocs_reforge", "init", "html", "--from", "git+https://example.org/r@1")
    assert re.findall(r"(\S+) also publishes", run.stdout) == [".github/workflows/docs.yml"]
    assert '--site-url "$SITE_URL"' in (tmp_path / ".github/workflows/pages.yml").read_text()


@pytest.mark.parametrize(
    ("plugins", "expected"),
    [
        ("", ["html"]),
        ("[project.plugins.search]\n", ["html"]),
        ('[project.plugins.reforge]\nsources = [\n  "old", # Kept\n]\n', ["old", "html"]),
        ('[[project.plugins.reforge.sources]]\npath = "old" # Kept\n', ["old", "html"]),
    ],
)
def test_init_adds_to_a_zensical_toml(tmp_path, monkeypatch, plugins, expected):
    text = f'# Mine\n[project]\nsite_name = "A"\n{plugins}[project.theme] # Also mine\nvariant = "classic"\n'
    monkeypatch.chdir(write_files(tmp_path, {"zensical.toml": text}))
    for _ in range(2):
        list(scaffold(tmp_path, [Path("html")], "A", host=ZENSICAL))
    result = (tmp_path / "zensical.toml").read_text()
    sources = tomllib.loads(result)["project"]["plugins"]["reforge"]["sources"]
    assert [each if isinstance(each, str) else each["path"] for each in sources] == expected
    assert set(text.splitlines()) <= set(result.splitlines())
