"""The manual's examples, run on the sample library."""

import gzip
import re
import shlex
import shutil

import pytest
import yaml

from tests.sample.generate import RELEASES
from tests.support.losses import arrival
from tests.support.reading import write_files
from tests.support.sites import commit_all, dev_server, fetch, run_program
from tests.support.tools import REPOSITORY, needs

#: Where the examples keep each part of the sample.
PLACES = {
    "html": ["legacy/html", "docs/html", "v2.3/html", "v2.4/html"],
    "coverage": ["legacy/coverage", "old/coverage"],
    "tracefile": ["build/lcov.info", "build/unit.info", "build/system.info.gz"],
}
#: What an example may take for granted.
CONFIG = {
    "site_name": "Test",
    "theme": {"name": "material", "font": False},
    "plugins": ["search", {"reforge": {"sources": ["legacy/html", "legacy/coverage"]}}],
    "validation": {"anchors": "warn"},
}
#: `.ci/run` installs and tests, and the benchmarks need other people's trees.
ELSEWHERE = re.compile(
    r"apt-get |(python3? -m )?(pip|pytest|venv)\b|python -m tests\.|git clone|cd |source |\. "
)
#: These pages are followed from top to bottom in one project. Other examples each get a new project.
TASKS = ("moving", "adding-coverage", "pull-requests")
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples(*languages, matching=""):
    """Each block's page and text."""
    for page in (REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))):
        manual = "" if page.stem in TASKS else page.read_text("utf-8")
        for number, (language, text) in enumerate(BLOCK.findall(manual), 1):
            if language in languages and re.search(matching, text, re.MULTILINE):
                yield pytest.param(manual, text, id=f"{page.stem}-{number}")


def start(project, sample, text, config):
    """A project with the inputs that an example names."""
    files = {"docs/index.md": "# Home\n", "overrides/.keep": ""}
    files |= {"mkdocs.yml": yaml.safe_dump(config)} if config else {}
    # As after more tests, so that it passes the examples' gates.
    trace = re.sub(rb"(\nDA:\d+),0", rb"\1,1", sample.tracefile.read_bytes())
    for part, places in PLACES.items():
        for place in (place for place in places if place in f"{text} {config}"):
            if part == "tracefile":
                files[place] = gzip.compress(trace) if place.endswith(".gz") else trace
            else:
                shutil.copytree(getattr(sample, part), project / place)
    if "legacy/releases" in f"{config}":
        shutil.copytree(RELEASES, project / "legacy/releases")
    shutil.copytree(sample.library, project, ignore=shutil.ignore_patterns("docs"), dirs_exist_ok=True)
    write_files(project, files)
    if "git:gh-pages:coverage" in f"{config}":
        shutil.copytree(sample.coverage, project / "coverage")
        commit_all(project)
        run_program(project, "git", "branch", "gh-pages")


def build(project):
    run_program(project, "mkdocs", "build", "--strict")


@pytest.mark.parametrize(("manual", "text"), list(examples("yaml", matching="^(plugins|nav):")))
def test_a_configuration_builds(sample, tmp_path, manual, text):
    start(tmp_path, sample, "", CONFIG | yaml.safe_load(text))
    build(tmp_path)
    assert list(tmp_path.glob("site/**/reforge/tree"))


@pytest.mark.parametrize(("manual", "text"), list(examples("markdown")))
def test_a_page_builds_with_its_links_and_embeds(sample, tmp_path, manual, text):
    start(tmp_path, sample, "", CONFIG)
    write_files(tmp_path, {"docs/index.md": text})
    build(tmp_path)
    assert not re.search(
        r"@reforge|\]\[", (tmp_path / "site/index.html").read_text("utf-8").split("<article")[1]
    )


@pytest.mark.parametrize(("manual", "text"), list(examples("jinja")))
def test_an_override_takes_effect(sample, tmp_path, manual, text):
    start(tmp_path, sample, "", CONFIG | {"theme": CONFIG["theme"] | {"custom_dir": "overrides"}})
    write_files(tmp_path / "overrides/reforge", {re.search(r'"default/(.*?)"', text)[1]: text})
    build(tmp_path)
    words = re.search(r">([\w ]+)<", text)[1]
    assert any(words in path.read_text("utf-8") for path in tmp_path.glob("site/**/*.html"))


@pytest.mark.parametrize(
    ("manual", "text"), list(examples("sh", "console", matching=rf"^(?!{ELSEWHERE.pattern})\S"))
)
def test_commands_succeed(sample, tmp_path, manual, text):
    needs("bash")
    project = tmp_path / "project"
    configs = [block for language, block in BLOCK.findall(manual) if language == "toml"]
    toml = configs[0 if "mkdocs-reforge zensical" in text else -1] if "zensical" in text else ""
    start(
        project,
        sample,
        text + toml,
        None if "mkdocs-reforge" in text and "init --from" not in text else CONFIG,
    )
    if toml:
        write_files(project, {"zensical.toml": toml})
    if toml and "export" in text:
        shutil.rmtree(project / "docs")
    if "reference.yml" in text:
        second = yaml.safe_dump(CONFIG | {"docs_dir": "reference"})
        write_files(project, {"reference.yml": second, "reference/index.md": "# Reference\n"})
    if "deploy" in text:
        commit_all(project)
        run_program(tmp_path, "git", "init", "--quiet", "--bare", "origin")
        run_program(project, "git", "remote", "add", "origin", "../origin")
    if "git diff" in text:
        commit_all(project)
        run_program(project, "git", "tag", "v2.3")
        changed = project / "docs/html/pipeline_8cpp__incl.map"
        changed.write_text(re.sub(r".*buffer_8h.*\n", "", changed.read_text("utf-8")), "utf-8")
        commit_all(project)
        run_program(project, "git", "tag", "v2.4")
    run_commands(project, text)


def run_commands(project, text):
    for line in text.replace("\\\n", "").splitlines():
        words = shlex.split(line, comments=True)
        if "serve" in words[1:3]:
            with dev_server(project, words[0].replace("-", "_"), *words[1:]) as url:
                assert "reforge" in fetch(url)
        elif not ELSEWHERE.match(line):
            run_program(project, "bash", "-o", "pipefail", "-c", line)


def steps(task):
    """Each block's language and text, by the number of its step."""
    manual = (REPOSITORY / f"docs/{task}.md").read_text("utf-8")
    return {
        number: BLOCK.findall(text)
        for number, text in enumerate(re.split(r"^## ", manual, flags=re.MULTILINE)[1:], 1)
    }


def follow(project, *steps):
    """Does what the steps say: a configuration goes into mkdocs.yml, and Markdown into docs/guide.md."""
    needs("bash")
    for language, text in (block for step in steps for block in step):
        if language == "sh":
            run_commands(project, text)
        elif language == "markdown":
            write_files(project, {"docs/guide.md": text})
        elif language == "yaml":
            config = yaml.safe_load((project / "mkdocs.yml").read_text("utf-8")) | yaml.safe_load(text)
            write_files(project, {"mkdocs.yml": yaml.safe_dump(config)})


def test_moving_a_published_site(sample, tmp_path):
    shutil.copytree(sample.html, tmp_path / "legacy/html")
    commit_all(tmp_path)
    follow(tmp_path, *steps("moving").values())
    page = "classripple_1_1Buffer.html"
    for folder, new in (("public", page), ("site", f"api/{page}")):
        assert arrival(tmp_path / folder, page)[1] == tmp_path / folder / new
    assert f"api/{page}" in (tmp_path / "site/guide/index.html").read_text("utf-8").split("<article")[1]


def test_adding_coverage(sample, tmp_path):
    needs("g++", "lcov")
    start(tmp_path, sample, "", CONFIG)
    commit_all(tmp_path)
    follow(tmp_path, *steps("adding-coverage").values())
    site = tmp_path / "site"
    assert "resetFirst" in (site / "coverage/src/pipeline.cpp.gcov.html").read_text("utf-8")
    assert "pipeline.cpp.gcov.html#" in (site / "api/classripple_1_1Pipeline.html").read_text("utf-8")
    assert {"badge.svg", "untested-api.html"} <= {path.name for path in site.glob("coverage/*")}
    assert not (site / "coverage/tests").exists()


def test_reviewing_a_pull_request(sample, tmp_path, monkeypatch):
    needs("doxygen", "g++", "lcov")
    project, summary = tmp_path / "project", tmp_path / "summary.md"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    shutil.copytree(sample.library, project)
    doxyfile = "INPUT = include\nRECURSIVE = YES\nEXTRACT_ALL = YES\nHAVE_DOT = NO\nGENERATE_LATEX = NO\n"
    write_files(project, {"Doxyfile": doxyfile})
    changed = {path: path.read_bytes() for path in project.rglob("gain.*")}
    for path, text in changed.items():
        added = b", bool exact = false)" if path.suffix == ".h" else b", bool)"
        path.write_bytes(text.replace(b"fromDecibels(double level)", b"fromDecibels(double level" + added))
    commit_all(project)
    run_program(project, "git", "branch", "-M", "main")
    write_files(project, changed)

    task = steps("pull-requests")
    follow(project, task[1])
    for checkout in (project, tmp_path / "base"):
        follow(checkout, steps("adding-coverage")[1])
    (_, command), (_, output) = task[2]
    assert output in run_program(project, "bash", "-c", command).stdout
    follow(project, task[3])
    gates = task[4][0][1].replace("\\\n", "").splitlines()
    assert [run_program(project, "bash", "-c", gate, check=False).returncode for gate in gates] == [1, 0]
    assert "fromDecibels" in summary.read_text("utf-8")
