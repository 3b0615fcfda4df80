from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tests.sample.generate import LIBRARY, OUTPUT
from tests.support import sites
from tests.support.browser import chromium, watched_page
from tests.support.tools import find_corpus

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sample():
    """The sample library's sources, and what Doxygen and lcov made of them."""
    return SimpleNamespace(
        library=LIBRARY, html=OUTPUT / "html", coverage=OUTPUT / "coverage", tracefile=OUTPUT / "lcov.info"
    )


@pytest.fixture(scope="session")
def corpus():
    return find_corpus


@pytest.fixture(scope="session")
def build_site(tmp_path_factory):
    """`sites.build_site` in a new temporary folder."""
    return lambda sources, **options: sites.build_site(tmp_path_factory.mktemp("project"), sources, **options)


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def host(request):
    """For `build_site`, in a test of what both hosts do."""
    return request.param


@pytest.fixture(scope="session")
def serve():
    """Gives the URL of a folder, served until the tests end."""
    with ExitStack() as servers:
        yield lambda folder, prefix="/": servers.enter_context(sites.serving(folder, prefix))


@pytest.fixture(scope="session")
def sample_site(sample, serve, tmp_path_factory):
    """The sample under `api/` and `coverage/`, with instant navigation, served at `.url` under a sub-path."""
    project = tmp_path_factory.mktemp("sample")
    url = serve(project / "site", "/ripple/")
    guide = "# Guide\n\n## Tuning\n\nLower the latency by choosing shorter blocks.\n"
    site = sites.build_site(
        project,
        [sample.html, sample.coverage],
        pages={"guide.md": guide},
        theme={"features": ["navigation.instant"]},
        site_url=url,
    )
    site.url = url
    return site


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """Opens pages with Playwright's context options. The test fails on what stays in their `errors`."""
    pages = []

    def open_page(**options):
        pages.append(watched_page(browser, **options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture
def page(new_page):
    return new_page()
