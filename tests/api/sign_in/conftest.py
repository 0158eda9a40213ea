import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.api.sign_in.servers import PublicOffice
from tests.browser.conftest import office  # noqa: F401


@pytest.fixture(scope="module")
def chromium():
    """Playwright's own event loop would make Django refuse the test's queries."""
    expect.set_options(timeout=30_000)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def public_office(tmp_path):
    """Makes servers that share one data folder."""
    made = []

    def make(browser=None, **environment):
        made.append(PublicOffice(tmp_path, browser))
        made[-1].environment |= environment
        return made[-1]

    yield make
    for each in made:
        each.kill()
        assert (each.faults, "Traceback" in each.log.read_text()) == ([], False)
