import re
import shutil
import tarfile

import pytest

from mkdocs_reforge.coverage.trend import steps
from mkdocs_reforge.coverage.trend.chart import render_trend
from mkdocs_reforge.coverage.trend.paths import joined_paths
from mkdocs_reforge.coverage.trend.records import Point
from mkdocs_reforge.model.coverage import Tally, Totals
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.rendering.templates import Templates
from tests.sample.generate import run_genhtml
from tests.support import sites
from tests.support.browser import axe_violations, scrolls_sideways
from tests.support.reading import read, write_files
from tests.support.tools import needs
from tests.support.trends import shown_counts, stated_counts


def tracefile(hits, root="/ci/lib", branches=True):
    """Each file has ten lines, of which `hits` ran, two functions, and perhaps two branches."""
    records = []
    for path, count in hits.items():
        records += [f"SF:{root}/{path}", "FN:1,first", "FN:6,second"]
        records += [f"FNDA:{int(count > 0)},first", f"FNDA:{int(count > 5)},second"]
        records += [f"DA:{line + 1},{int(line < count)}" for line in range(10)]
        records += ["BRDA:1,0,0,1", f"BRDA:1,0,1,{int(count > 8)}"] * branches
        records.append("end_of_record")
    return "\n".join(records) + "\n"


def cobertura(hits):
    classes = (
        f'<class name="c" filename="{path}"><lines>'
        + "".join(f'<line number="{line + 1}" hits="{int(line < count)}"/>' for line in range(10))
        + "</lines></class>"
        for path, count in hits.items()
    )
    return (
        f"<coverage><packages><package><classes>{''.join(classes)}</classes></package></packages></coverage>"
    )


class Branch:
    """A repository whose `coverage` folder is replaced by each commit."""

    def __init__(self, folder):
        needs("git", "genhtml")
        self.root, self.report = folder / "pages", folder / "pages/coverage"
        self.root.mkdir()
        self.history = self.root / "git:gh-pages:coverage"
        self.git("init", "--quiet", "--initial-branch", "gh-pages")

    def git(self, *arguments):
        return sites.run_program(self.root, "git", *arguments).stdout.strip()

    def genhtml(self, hits, *flags, checkout="work", branches=True, output=None):
        source = write_files(self.root.parent / checkout, dict.fromkeys(hits, "code;\n" * 10))
        (source / "lcov.info").write_text(tracefile(hits, source, branches))
        shutil.rmtree(output or self.report, ignore_errors=True)
        run_genhtml(source / "lcov.info", output or self.report, *flags, source=source)
        return self

    def files(self, files):
        shutil.rmtree(self.report, ignore_errors=True)
        write_files(self.report, files)
        return self

    def commit(self, subject="Deploy"):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", subject)
        return self.git("rev-parse", "HEAD")[:9]

    def read(self, path=None, **options):
        """The counts in each page's trend, and what the build said."""
        project = read(path or self.report, **{"history": self.history} | options)
        trends = next(iter(project.analysis.trends.pages.values()))
        shown = {key: shown_counts(render_trend(Templates(), trend)) for key, trend in trends.items()}
        return shown, trends, [problem.cause for problem in project.problems]


@pytest.fixture
def branch(tmp_path):
    return Branch(tmp_path)


def lines(counts):
    return [each.get("Lines") for each in counts.values()]


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A site, and what the pages of each committed report stated."""
    branch, stated = Branch(tmp_path_factory.mktemp("trend")), {}
    subject = "<script>alert(1)</script> Skip tests, says ann@example.org"
    for number, (a, b) in enumerate([(6, 5), (10, 9), (2, 7), (7, 6)]):
        hits = {"src/a.c": a, "src/b.c": b, "test/t.c": 10 - number}
        branch.genhtml(hits, checkout=f"work{number}", branches=number != 1)
        commit = branch.commit(subject if number == 2 else "Deploy")
        pages = ("index.html", "src/index.html", "src/a.c.gcov.html")
        stated[commit] = {page: stated_counts((branch.report / page).read_text()) for page in pages}
        current = shutil.copytree(branch.report, branch.root.parent / f"report{number}")
        branch.files({}).commit("Deploy only the documentation")
    site = sites.build_site(branch.root.parent / "project", [{"path": current, "history": branch.history}])
    site.stated = stated
    return site


@pytest.mark.parametrize("page", ["index.html", "src/index.html", "src/a.c.gcov.html"])
def test_each_page_shows_what_the_committed_reports_stated(published, page):
    expected = [(commit, pages[page]) for commit, pages in published.stated.items()]
    assert list(shown_counts(published.text(f"coverage/{page}")).items()) == expected


def test_a_rate_that_was_not_measured_is_a_gap(published):
    chart = published.soup("coverage/index.html").select_one(".rf-trend > svg")
    assert chart.select_one(".rf-trend-lines")["d"].startswith("M0 ")
    assert re.fullmatch(r"M66\.67 \S+ 100 \S+", chart.select_one(".rf-trend-branches")["d"])


def test_the_largest_drop_names_its_commit_and_no_person(published):
    trend = published.soup("coverage/src/a.c.gcov.html").select_one(".rf-trend")
    [drop] = trend.select("li")
    assert f"Lines fell from 100.0% to 20.0% in {list(published.stated)[2]}" in drop.text
    assert drop.q.text == "<script>alert(1)</script> Skip tests, says"
    assert not trend.select("script")
    assert "example.org" not in str(trend)


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1440, "light")])
def test_the_chart_fits_and_is_accessible(published, serve, new_page, width, scheme):
    page = new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
    page.goto(f"{serve(published.folder)}coverage/index.html")
    page.get_by_text("Rates by commit").click()
    assert page.get_by_role("img", name="Coverage in 4 reports").bounding_box()["width"] > width / 2
    assert not scrolls_sideways(page)
    assert axe_violations(page) == []
    dashes = "paths => paths.map(path => getComputedStyle(path).strokeDasharray)"
    assert len(set(page.eval_on_selector_all(".rf-trend > svg [class]:not(.rf-dots)", dashes))) == 3


def test_formats_may_change_and_the_current_report_comes_last(branch, tmp_path):
    def hits(count):
        return {"src/a.c": count, "test/t.c": 10}

    branch.files({"cobertura.xml": cobertura(hits(1))}).commit()
    branch.files({"lcov.info": tracefile(hits(2), "C:/build")}).commit()
    branch.genhtml(hits(3), "--html-gzip", "--no-prefix").commit()
    branch.genhtml(hits(4), "--no-source").commit()
    runs = {"a.info": tracefile({"src/a.c": 5}), "b.info": tracefile(hits(2))}
    branch.files(runs).commit()
    shown, _, _ = branch.read(write_files(tmp_path / "now", {"lcov.info": tracefile(hits(6), "/home/me")}))
    assert lines(shown["src/a.c"]) == lines(shown["src/"]) == [(count, 10) for count in range(1, 7)]
    assert list(shown["/"])[-1] == "Current"
    assert len(shown["test/t.c"]) == 2  # Cobertura had no functions.


def test_history_may_name_one_file(branch):
    for count in (3, 8):
        branch.files({"counts": tracefile({"a.c": count}), "other.info": tracefile({"a.c": 10})}).commit()
    shown, _, _ = branch.read(branch.report / "counts", history=branch.root / "git:gh-pages:coverage/counts")
    assert lines(shown["/"]) == [(3, 10), (8, 10)]


def cut(path):
    path.write_text(path.read_text()[:-400])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda report: (report / "src/index.html").unlink(), "the index page of src is missing"),
        (lambda report: (report / "index.html").unlink(), "has no first page"),
        (lambda report: cut(report / "src/index.html"), "cut short"),
        (lambda report: shutil.copy(report / "src/index.html", report / "test"), "its files have 2 of 20"),
    ],
)
def test_a_damaged_report_is_left_out(branch, damage, cause):
    branch.genhtml({"src/a.c": 8, "test/t.c": 10}).commit()
    damage(branch.genhtml({"src/a.c": 1, "test/t.c": 10}).report)
    damaged = branch.commit()
    branch.genhtml({"src/a.c": 9, "test/t.c": 10}).commit()
    shown, trends, said = branch.read()
    assert lines(shown["/"]) == [(18, 20), (19, 20)]
    assert not any(trend.drops for trend in trends.values())
    assert [each for each in said if damaged in each and cause in each]


@pytest.mark.parametrize(
    "files",
    [
        {"lcov.info": tracefile({"a.c": 1})[:-60]},
        {"lcov.info": ""},
        {"a.info": tracefile({"a.c": 1}), "b.info": "<html><body>Not found"},
        {"coverage.xml": cobertura({"a.c": 1})[:-20]},
        {"index.html": "<html><body>Moved"},
    ],
)
def test_damaged_data_is_left_out(branch, files):
    damaged = branch.files(files).commit()
    branch.files({"lcov.info": tracefile({"a.c": 9})}).commit()
    shown, _, said = branch.read()
    assert lines(shown["/"]) == [(9, 10)]
    assert [each for each in said if damaged in each]


def test_pages_that_a_deployment_left_behind_do_not_count(branch, tmp_path):
    old = shutil.copytree(branch.genhtml({"old/a.c": 0, "src/b.c": 5}).report / "old", tmp_path / "old")
    shutil.copytree(old, branch.genhtml({"src/b.c": 5, "test/t.c": 10}).report / "old")
    branch.commit()
    assert lines(branch.genhtml({"src/b.c": 6, "test/t.c": 10}).read()[0]["/"]) == [(15, 20), (16, 20)]


@pytest.mark.parametrize(
    ("older", "newer", "expected"),
    [
        ("a.c b.c", "src/a.c src/b.c test/t.c", "src/a.c src/b.c"),
        ("src/a.c src/b.c test/t.c", "a.c b.c", "a.c b.c ../test/t.c"),
        ("ci/a.c ci/x/b.c", "lib/a.c lib/x/b.c", "lib/a.c lib/x/b.c"),
        ("a/util.c a/x.c", "b/util.c b/y.c", "a/util.c a/x.c"),
        ("a/x.c a/y.c main.c", "b/x.c b/y.c main.c", "a/x.c a/y.c main.c"),
        ("util.c", "a/util.c b/util.c", "util.c"),
    ],
)
def test_paths_are_joined_only_if_the_root_moved(older, newer, expected):
    joined = joined_paths({path: path for path in older.split()}, newer.split())
    assert list(joined.values()) == expected.split()


@pytest.mark.parametrize("pattern", ["secret", "/home/me/secret/*", "*/secret/*"])
def test_excluded_files_neither_count_nor_show(branch, tmp_path, pattern):
    branch.genhtml({"src/a.c": 9, "secret/gone.c": 0, "secret/key.c": 0}).commit()
    branch.genhtml({"src/a.c": 4, "secret/key.c": 0}).commit("Add secret/key.c")
    now = write_files(
        tmp_path / "now", {"lcov.info": tracefile({"src/a.c": 4, "secret/key.c": 3}, "/home/me")}
    )
    shown, trends, _ = branch.read(now, exclude=(pattern,))
    assert lines(shown["/"]) == [(9, 10), (4, 10)]
    assert trends["/"].drops
    assert "secret" not in repr(trends)


def test_excluded_functions_leave_earlier_function_rates_out(branch):
    for count in (9, 4):
        branch.genhtml({"src/a.c": count, "test/t.c": 10}).commit()
    shown, _, _ = branch.read(exclude=("second",))
    assert [counts.get("Functions") for counts in shown["/"].values()] == [None, (2, 2)]


def test_a_shallow_clone_says_what_to_fetch(branch, tmp_path):
    for count in (1, 2, 3):
        branch.files({"lcov.info": tracefile({"a.c": count})}).commit()
    branch.git("clone", "--quiet", "--depth", "2", branch.root.as_uri(), "../clone")
    source = {"path": branch.report, "history": "git:gh-pages:coverage"}
    site = sites.build_site(tmp_path / "clone", [source])
    assert lines(shown_counts(site.text("coverage/index.html"))) == [(2, 10), (3, 10)]
    assert "Earlier commits were not available" in site.text("coverage/index.html")

    sites.run_program(site.project, *re.search("`(git fetch .*?)`", site.log)[1].split())
    site = sites.build_site(site.project, [source])
    assert lines(shown_counts(site.text("coverage/index.html"))) == [(1, 10), (2, 10), (3, 10)]
    assert "is shallow" not in site.log


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("git:pages:coverage", "git fetch origin pages:"),
        ("git:gh-pages:cov", "no commit of gh-pages has a report"),
    ],
)
def test_a_history_that_is_not_there_is_an_error_unless_optional(branch, name, cause):
    branch.files({"lcov.info": tracefile({"a.c": 1})}).commit()
    with pytest.raises(BuildError, match=f"{name}: .*{cause}"):
        branch.read(history=branch.root / name)
    shown, _, said = branch.read(history=branch.root / name, optional=True)
    assert shown == {}
    assert cause in said[-1]


def test_a_new_commit_does_not_read_earlier_blobs_again(branch):
    source = {"path": "../pages/coverage", "history": branch.history}
    branch.genhtml({"src/a.c": 1, "test/t.c": 10}).commit()
    sites.build_site(branch.root.parent / "project", [source])
    blob = branch.git("rev-parse", "HEAD:coverage/src/index.html")
    branch.genhtml({"src/a.c": 2, "test/t.c": 10}).commit()
    (branch.root / ".git/objects" / blob[:2] / blob[2:]).rename(branch.root.parent / "blob")
    site = sites.build_site(branch.root.parent / "project", [source])
    assert lines(shown_counts(site.text("coverage/index.html"))) == [(11, 20), (12, 20)]
    with pytest.raises(BuildError, match="lacks the content of 'coverage/src/index"):
        branch.read()


def test_a_long_history_is_thinned_but_keeps_its_drop_and_its_gap(monkeypatch):
    monkeypatch.setattr(steps, "_STEPS_OF_A_REPORT", 0)
    totals = [Totals(Tally(n % 137 + 1, 1000)) for n in range(200)]
    changes = steps.find_changes({} if n == 50 else {"a.c": each} for n, each in enumerate(totals))
    trends = steps.make_trends(changes, changes, [Point(str(n)) for n in range(200)], {}, "commit")
    html = render_trend(Templates(), trends["a.c"])
    assert len(html) < 4000
    assert {"0", "136", "137", "199"} < shown_counts(html).keys()
    assert re.search(r'class="rf-trend-lines" d="(M[^M"]+){2}"', html)
    assert len(trends["/"].steps) == 200


def test_releases_share_one_trend(branch, tmp_path):
    for name, count in {"v1.0": 9, "v1.1": 0, "v1.2": 4, "v1.10": 6}.items():
        branch.genhtml({"src/a.c": count, "test/t.c": 10}, output=tmp_path / "releases" / name)
    cut(tmp_path / "releases/v1.1/src/a.c.gcov.html")
    sites.write_project(tmp_path / "project", [tmp_path / "releases"])
    sites.run_module(tmp_path / "project", "mkdocs", "build")
    site = sites.Site(tmp_path / "project", "", 0)
    for page in ("index.html", "v1.0/index.html", "v1.10/index.html"):
        shown = shown_counts(site.text(f"coverage/{page}"))
        assert dict(zip(shown, lines(shown), strict=True)) == {
            "v1.0": (19, 20),
            "v1.2": (14, 20),
            "v1.10": (16, 20),
        }
    assert "from 90.0% to 40.0% in v1.2" in site.soup("coverage/v1.2/src/a.c.gcov.html").text
    old, new = (
        site.soup(f"coverage/{name}/src/a.c.gcov.html").select(".rf-trend") for name in ("v1.0", "v1.10")
    )
    assert old == new != []


def test_markdown_has_the_table_but_not_the_labels_of_the_chart(branch, tmp_path):
    for name, count in {"v1.0": 9, "v1.1": 4}.items():
        branch.genhtml({"a.c": count}, output=tmp_path / "releases" / name)
    sites.run_module(tmp_path, "mkdocs_reforge", "export", "markdown", "releases", "-o", "out")
    text = next((tmp_path / "out/v1.1").rglob("a.c.gcov.md")).read_text(encoding="utf-8")
    assert "| v1.0 | 90.0% 9 of 10 |" in text
    assert re.search(r"\*\*Trend\*\*\s+1\. ", text)


@pytest.mark.corpus
def test_every_sample_report_is_read_from_git(corpus, branch):
    with tarfile.open(corpus("genhtml-reports.tar.gz")) as archive:
        archive.extractall(branch.root, filter="data")
    commit = branch.commit()
    reports = sorted(path.parent for path in branch.root.glob("*/*/index.*"))
    assert len(reports) == 51
    for report in reports:
        history = branch.root / f"git:gh-pages:{report.relative_to(branch.root).as_posix()}"
        assert (report.name, list(branch.read(report, history=history)[0]["/"])) == (report.name, [commit])
