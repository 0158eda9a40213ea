"""Every page of who_may_do_what.txt in Chromium: light on a laptop, and dark on a phone.

SCREENSHOTS names a folder in which to keep a picture of each.
"""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.template.loader import render_to_string
from django.test.signals import template_rendered
from django.urls import reverse
from playwright.sync_api import sync_playwright

from tests.agents.sources.dovecot import account, dovecot  # noqa: F401
from tests.api.mcp.conftest import site  # noqa: F401
from tests.api.scene import no_network, scene  # noqa: F401
from tests.api.stages import staged
from tests.api.table import ROWS
from tests.cast import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.dovecot]

LOOKS = {"light": {"width": 1280, "height": 800}, "dark": {"width": 375, "height": 700}}
FINDINGS = """async () => {
    const {violations} = await axe.run({resultTypes: ["violations"]});
    const found = violations.map(v => `${v.id} (${v.impact}) at ${v.nodes[0].html.slice(0, 200)}`);
    return document.documentElement.scrollWidth > innerWidth ? [...found, "it scrolls sideways"] : found;
}"""

# These have no page of their own. Any other address that leads elsewhere needs a scene in stages.py.
LEAD_ON = {"exam", "hire", "revise", "passkey_sign_in", "mailbox_signed_in", "openid_connect_callback"}
FOR_THE_SIGNED_OUT = {"account_login", "forgotten", "join", "account_inactive"}
# Each of these is also sent back empty.
FORMS = """
    account_login join change_password add_app make_token business contacts mail_server policy give_work
    refuse edit_request exam_sign exam_mark_prose import_job_file hire_elsewhere connect_hosted
    connect_mailbox tool_servers add_webhook new_article check_pack erasures"""
EMPTY_AND_SEND = """form => {
    for (const field of form.querySelectorAll("input:not([type=hidden]), textarea")) field.value = "";
    HTMLFormElement.prototype.submit.call(form);
}"""
# And these are filled in, since each answers with a page that no address shows.
FILLED = {
    "make_token": {"name": "Scanner", "scopes": True, "password": PASSWORD},
    "agent_elsewhere": {"name": "Server", "password": PASSWORD},
    "import_contacts": {"file": b"Name,Email\nTom,tom@customer.example\nNed,ned\n"},
    "check_pack": {"pack": b"no zip"},
}
# A test cannot easily stop at these, so they are drawn here and served in place of another page.
DRAWN = (
    *("400.html", "413.html", "429.html", "500.html", "office/trouble.html", "office/stale_form.html"),
    *("account/leaving.html", "agents/mailboxes/leaving.html"),
)


class Visitor:
    def __init__(self, browser, address, credentials, faults):
        context = browser.new_context(base_url=address)
        if cookie := credentials.get("cookie"):
            context.add_cookies([dict(zip(("name", "value"), cookie.split("="), strict=True), url=address)])
        context.add_init_script(Axe().axe_script)
        self.page, self.faults, self.name = context.new_page(), faults, ""
        self.page.set_default_timeout(120_000)
        self.page.on("pageerror", self.note)
        self.page.on("console", lambda line: "Content Security" in line.text and self.note(line.text))

    def note(self, fault):
        self.faults.append(f"{self.name}: {fault}")
        print(self.faults[-1])  # in case the walk is cut short

    def visit(self, name, path, status=200):
        self.name = name
        response = self.page.goto(path)
        if (response.status, urlsplit(response.url).path) != (status, urlsplit(path).path):
            self.note(f"left out, since it led to {response.status} {response.url}")
        self.judge()

    def send_empty(self):
        self.name += ", with errors"
        with self.page.expect_navigation():
            self.page.locator("main form[method=post]:has(.field, fieldset)").first.evaluate(EMPTY_AND_SEND)
        if not self.page.locator(".errorlist, .notice.bad:visible").count():
            self.note("it shows none")
        self.judge()

    def fill_in(self, name, path, values):
        self.name = f"{name}, filled in"
        self.page.goto(path)
        for key, value in values.items():
            field = self.page.locator(f"main [name={key}]").first
            if isinstance(value, bytes):
                field.set_input_files({"name": "file.csv", "mimeType": "text/csv", "buffer": value})
            elif value is True:
                field.check()
            else:
                field.fill(value)
        with self.page.expect_navigation():
            field.evaluate("field => field.form.requestSubmit()")
        self.judge()

    def judge(self):
        self.page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        for scheme, size in LOOKS.items():
            self.page.emulate_media(color_scheme=scheme)
            self.page.set_viewport_size(size)
            for finding in self.page.evaluate(FINDINGS):
                self.note(f"{finding}, in the {scheme}")
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=Path(folder, f"{self.name} {scheme}.png"), full_page=True)


def is_a_page(response):
    """And not a download, JSON, or a piece that htmx puts into a page."""
    return response.headers.get("content-type", "").startswith("text/html") and "<html" in response.text()


@pytest.fixture
def unseen():
    """The templates of whole pages that have yet to be drawn."""
    folder = settings.TEMPLATES[0]["DIRS"][0]
    pages = (path for path in folder.rglob("*.html") if "{% extends" in path.read_text())
    names = {str(path.relative_to(folder)) for path in pages}

    def drawn(template, **_):
        names.discard(template.name)

    template_rendered.connect(drawn)
    yield names
    template_rendered.disconnect(drawn)


def test_axe_finds_nothing_on_any_page(site, scene, script, account, dovecot, no_network, unseen, rf):  # noqa: F811
    no_network.add(dovecot.port)
    address, faults = site.replace("127.0.0.1", "localhost"), []  # passkeys want a name
    paths = dict(scene.paths) | staged(scene, script, account.connect(by=scene.cast.owner))
    request, context = rf.get("/"), {"most": 2**20, "provider": "Google"}
    context["trip"] = {"address": "post@nowhere.invalid", "provider": "google", "url": "/"}
    request.user = scene.cast.owner
    drawn = {name: render_to_string(name, context, request) for name in DRAWN}

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        owner, accountant, nobody = (
            Visitor(browser, address, scene.credentials[who], faults)
            for who in ("owner", "accountant", "nobody")
        )
        rows = {row.name: row for row in ROWS}
        for name, path in paths.items():
            row = rows[name.partition(",")[0]]
            if name in (*LEAD_ON, "mfa_authenticate") or not row.lets("owner", "GET"):
                continue
            visitor = nobody if name in FOR_THE_SIGNED_OUT else owner
            if name != "recovery_codes" and not is_a_page(visitor.page.request.get(path)):  # shown only once
                continue
            visitor.visit(name, path)
            if name in FORMS.split():
                visitor.send_empty()
            if name in FILLED:
                visitor.fill_in(name, path, FILLED[name])
            if (row.get == "staff" and row.post != "staff") and name != "home":
                accountant.visit(f"{name}, for an accountant", path)

        accountant.visit("403", reverse("inbox"), 403)
        owner.visit("404", "/nothing-here/", 404)
        nobody.visit("a used link", reverse("join", args=["used"]), 410)
        for name, html in drawn.items():
            nobody.page.route("**/trouble", lambda route, _, html=html: route.fulfill(body=html), times=1)
            nobody.visit(name.replace("/", " "), "/trouble")

        nobody.page.goto(reverse("account_login"))
        nobody.page.locator("[name=login]").fill(scene.cast.owner.email)
        nobody.page.locator("[name=password]").fill(PASSWORD)
        with nobody.page.expect_navigation():
            nobody.page.keyboard.press("Enter")
        nobody.visit("mfa_authenticate", paths["mfa_authenticate"])

    faults += [f"{name}: never shown" for name in sorted(unseen)]
    assert not faults, "\n".join(faults)
