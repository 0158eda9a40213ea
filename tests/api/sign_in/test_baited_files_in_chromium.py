import pytest
from django.urls import reverse

from office.models import StoredFile
from tests.agents.tools.scene import clem  # noqa: F401
from tests.api.sign_in.baited import MARK, baited, counter, downloads, html, pages  # noqa: F401

pytestmark = pytest.mark.browser


@pytest.mark.usefixtures("chromium", "committed_db", "baited")
def test_no_page_or_download_runs_or_loads_anything(chromium, live_server, owner, browse, counter):  # noqa: F811
    # The CSP is switched off, so that it hides no fault in a page.
    context = chromium.new_context(base_url=live_server.url, bypass_csp=True)
    context.add_cookies(
        [{"name": n, "value": c.value, "url": live_server.url} for n, c in browse(owner).cookies.items()]
    )
    page = context.new_page()

    for address in pages():
        assert page.goto(address).ok
        assert page.locator(f".{MARK}").count() == 0, address
    for address in downloads():
        with page.expect_download():
            page.evaluate("address => location = address", address)
    # Nor would a page of the site run an upload, if something could make it try.
    script = reverse("file", args=[StoredFile.objects.filter(name="a.js").first().pk])
    with pytest.raises(Exception, match=r"Failed to load|MIME type"):
        page.add_script_tag(url=script)
    assert counter.hits == 0

    context.new_page().set_content(html(counter.url))  # the bait is real
    assert counter.hits > 0
    context.close()
