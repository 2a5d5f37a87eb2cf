import pytest

from support.browser import PHONE, chromium, new_page
from support.serving import Served, seeded


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with Served(folder, *seeded(folder), "--offer", "mock=llm:hidden-model@http://127.0.0.1:9/v1") as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def open_page(browser):
    """Makes pages. A script error on one fails the test."""
    pages = []

    def make(size=PHONE, **options):
        pages.append(new_page(browser, size, **options))
        return pages[-1]

    yield make
    for page in pages:
        page.context.close()
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture
def page(open_page):
    return open_page()
