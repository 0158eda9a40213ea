"""Each way in, in a real browser against a real `staffroom serve`."""

import pytest
from playwright.sync_api import expect

from tests.api.sign_in.devices import App
from tests.api.sign_in.servers import Provider, Proxy
from tests.browser.office import assert_usable, go_to, join, press
from tests.cast import COMPANY, PASSWORD

pytestmark = pytest.mark.browser

OLIVE = "olive@hartleyfinch.example"
PHONE = {"viewport": {"width": 375, "height": 740}}


def found(page):
    page.get_by_label("Business name").fill(COMPANY)
    join(page, "Olive Hartley")


def give_a_fingerprint_reader(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    abilities = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
    options = {"protocol": "ctap2", "transport": "internal", **abilities}
    return devtools, devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})


def see(page, heading):
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    page.wait_for_load_state()
    assert_usable(page)


def sign_out(page):
    press(page, "Sign out")
    see(page, "Sign in to")


def type_password(page):
    page.get_by_label("Email address").fill(OLIVE)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")


def expect_to_be_in(page):
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def add_passkey(page):
    press(page, "Add a passkey")
    see(page, "Add a passkey")
    page.get_by_label("A name for it").fill("Work phone")
    press(page, "Make the passkey")
    expect(page.get_by_role("status")).to_contain_text("Your passkey is added")


def test_an_app_then_a_passkey_then_a_lost_phone(office):
    office.start()
    page = office.visitor(office.printed_link(), **PHONE)
    devtools, reader = give_a_fingerprint_reader(page)
    found(page)
    press(page, "Account")
    see(page, "Your account")
    press(page, "Add an authenticator app")
    see(page, "Add an authenticator app")
    app = App(page.get_by_label("Or type this key").input_value())
    page.get_by_label("The code that the app then shows").fill(app.code())
    press(page, "Add the app")
    see(page, "Recovery codes")
    press(page, "I have kept them")

    press(page, "http://localhost")  # no passkey works at 127.0.0.1
    type_password(page)
    see(page, "One more step")
    page.get_by_label("The code from").fill(app.next_code())
    press(page, "Sign in")
    add_passkey(page)
    see(page, "Your account")

    sign_out(page)
    devtools.send("WebAuthn.setUserVerified", reader | {"isUserVerified": False})
    press(page, "Use a passkey")
    expect(page.get_by_role("alert")).to_contain_text("No passkey was used")
    devtools.send("WebAuthn.setUserVerified", reader | {"isUserVerified": True})
    press(page, "Use a passkey")
    expect_to_be_in(page)
    sign_out(page)
    type_password(page)
    see(page, "One more step")
    press(page, "Use your passkey")

    go_to(page, "Settings")
    press(page, "Require it")
    see(page, "Require a second step?")
    press(page, "Require it of everyone")
    see(page, "Settings")
    sign_out(page)
    press(page, "I cannot get in")
    see(page, "Getting back in")
    page.goto(office.run("link", OLIVE, "--lost-phone").stdout.strip())
    page.get_by_label("Choose a password").fill("tongue and groove")
    press(page, "Save and sign in")
    expect(page.get_by_role("status")).to_contain_text("requires a second step")


def test_single_sign_on_and_a_passkey_behind_a_tls_proxy(public_office, chromium):
    with Provider().running() as provider, Proxy("office.localhost").running() as proxy:
        office = public_office(chromium, **provider.environment)
        proxy.to_port = office.start_as(proxy.url)
        page = office.visitor(office.printed_link(), ignore_https_errors=True, color_scheme="dark")
        give_a_fingerprint_reader(page)
        found(page)

        cookies = {(c["name"], c["secure"], c["httpOnly"], c["sameSite"]) for c in page.context.cookies()}
        assert cookies == {(f"__Host-staffroom_{name}", True, True, "Lax") for name in ("session", "csrf")}
        assert page.goto("/account/sign-in/").headers["strict-transport-security"] == "max-age=31536000"

        press(page, "Link it")
        see(page, "Link Oak ID")
        press(page, "Continue to Oak ID")
        press(page, "Agree")
        expect(page.get_by_role("status")).to_contain_text("You can now sign in with Oak ID")
        sign_out(page)
        press(page, "Use Oak ID")
        press(page, "Agree")

        press(page, "Account")
        press(page, "Add a passkey")
        see(page, "Confirm that it is you")  # the provider does not stand in for the password
        page.get_by_label("Your password").fill(PASSWORD)
        press(page, "Carry on")
        press(page, "Go back")
        add_passkey(page)
        sign_out(page)
        press(page, "Use a passkey")
        expect_to_be_in(page)
        assert page.url.startswith(proxy.url)
