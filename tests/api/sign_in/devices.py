"""What people sign in with. Neither shares any code with what checks it."""

import json
import os
import re
import time
from base64 import b32decode
from hashlib import sha256

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.test import Client
from fido2 import cbor
from fido2.utils import websafe_encode

from ledger.models import Entry
from tests.cast import PASSWORD

ACCOUNT = "/account/sign-in/"
SECOND_STEP = "/sign-in/second-step/"


def browser(**headers):
    return Client(headers={"Host": "localhost", **headers})


def after_password(person, password=PASSWORD):
    """A new browser, in which the password has been typed."""
    client = browser()
    client.post("/sign-in/", {"login": person.email, "password": password})
    return client


def is_in(client):
    return client.get("/ledger/").status_code == 200


def history(person):
    entries = Entry.objects.filter(subject=person.pk, kind__startswith="person.").order_by("pk")
    return [entry.kind.removeprefix("person.") for entry in entries.exclude(kind="person.joined")]


def recovery_codes_on(page):
    return re.findall(r"<li>(\d{4}-\d{4})</li>", page.text)


class App:
    """An authenticator app."""

    def __init__(self, secret):
        self.secret = secret

    @classmethod
    def shown_to(cls, client):
        return cls(re.search(r"otpauth://[^\"]*secret=(\w+)", client.get(f"{ACCOUNT}app/").text)[1])

    @classmethod
    def added_in(cls, client):
        app = cls.shown_to(client)
        page = client.post(f"{ACCOUNT}app/", {"code": app.code()}, follow=True)
        app.recovery_codes = recovery_codes_on(page)
        return app

    def code(self, in_seconds=0):
        return TOTP(b32decode(self.secret), 6, hashes.SHA1(), 30).generate(time.time() + in_seconds).decode()

    def next_code(self):
        """The present one was used up in adding the app."""
        return self.code(30)


class Passkey:
    """A device that answers WebAuthn challenges."""

    def __init__(self):
        self.key, self.id = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.origin, self.is_unlocked = "http://localhost", True

    @classmethod
    def added_in(cls, client, name="Work phone"):
        passkey = cls()
        passkey.recovery_codes = recovery_codes_on(passkey.add(client, name))
        return passkey

    def add(self, client, name="Work phone"):
        options = options_on(client.get(f"{ACCOUNT}passkey/"))
        self.person, self.site = options["user"]["id"], options["rp"]["id"]
        point = self.key.public_key().public_numbers()
        public = {1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)}
        data = self._data(0x40) + bytes(16) + len(self.id).to_bytes(2) + self.id + cbor.encode(public)
        credential = self._credential(
            clientDataJSON=self._client_data("create", options),
            attestationObject=cbor.encode({"fmt": "none", "attStmt": {}, "authData": data}),
        )
        return client.post(f"{ACCOUNT}passkey/", {"name": name, "credential": credential}, follow=True)

    def answer(self, options):
        data, client_data = self._data(), self._client_data("get", options)
        signature = self.key.sign(data + sha256(client_data).digest(), ec.ECDSA(hashes.SHA256()))
        return self._credential(
            clientDataJSON=client_data, authenticatorData=data, signature=signature, userHandle=self.person
        )

    def sign_in(self, client, **more):
        challenge = client.get("/sign-in/passkey/", headers={"Accept": "application/json"}).json()
        self.last_answer = self.answer(challenge["request_options"]["publicKey"])
        return client.post("/sign-in/passkey/", {"credential": self.last_answer, **more})

    def _data(self, flags=0):
        flags |= 0x05 if self.is_unlocked else 0x01
        return sha256(self.site.encode()).digest() + bytes([flags]) + bytes(4)

    def _client_data(self, kind, options):
        said = {"type": f"webauthn.{kind}", "challenge": options["challenge"], "origin": self.origin}
        return json.dumps(said).encode()

    def _credential(self, **response):
        response = {k: v if isinstance(v, str) else websafe_encode(v) for k, v in response.items()}
        name = websafe_encode(self.id)
        return json.dumps({"type": "public-key", "id": name, "rawId": name, "response": response})


def options_on(page):
    return json.loads(re.search(r'<script type="application/json">(.*?)</script>', page.text)[1])["publicKey"]
