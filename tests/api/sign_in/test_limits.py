from concurrent.futures import ThreadPoolExecutor

from office.cache import SharedCache
from tests.api.sign_in.devices import browser
from tests.cast import PASSWORD


def attempt(email, password="guess", address="127.0.0.1", **headers):
    sent = {"login": email, "password": password}
    return browser(**headers).post("/sign-in/", sent, REMOTE_ADDR=address, follow=True).text


def test_an_account_is_limited_from_anywhere_and_however_it_is_spelt(owner, reviewer):
    for number in range(5):
        attempt(owner.email.upper() if number % 2 else f" {owner.email}", address=f"192.0.2.{number}")

    assert "Too many" in attempt(owner.email, PASSWORD)
    assert "Sign out" in attempt(reviewer.email, PASSWORD)


def test_an_address_is_limited_whatever_its_headers_say(owner):
    for number in range(11):
        claims = dict.fromkeys(("X-Forwarded-For", "X-Real-IP", "Forwarded"), f"192.0.2.{number}")
        page = attempt(f"nobody{number}@hartleyfinch.example", **claims)

    assert "Too many" in page
    assert "Sign out" in attempt(owner.email, PASSWORD, address="192.0.2.1")


def test_a_flood_of_counts_pushes_out_only_those_that_have_expired(tmp_path):
    cache = SharedCache(tmp_path, {"max_entries": 5})
    cache.set("expired", 1, timeout=-1)
    for number in range(20):
        cache.set(number, number)

    assert [cache.get(number) for number in range(20)] == list(range(20))
    assert len(list(tmp_path.iterdir())) == 20


def test_of_many_who_add_one_key_one_wins(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        won = pool.map(lambda number: SharedCache(tmp_path, {}).add(number // 8, "mine"), range(400))
    assert sum(won) == 50
