from ipaddress import ip_address

import pytest

from api.alerts import networks
from api.alerts.telling import apprising, sending
from api.alerts.webhooks import arranging, posting
from office.errors import RefusedError


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.9", "169.254.1.1", "100.64.0.1"),
        *("224.0.0.1", "::1", "::", "fd00::1", "fe80::1", "fec0::1", "ff0e::1", "::10.1.2.3"),
        *("::ffff:127.0.0.1", "::ffff:100.64.0.1", "2002:a01:203::", "64:ff9b::10.1.2.3"),
    ],
)
def test_what_is_not_public(address):
    assert not networks.is_public(ip_address(address))


@pytest.mark.parametrize("address", ["11.22.33.44", "2a00::1", "64:ff9b::11.22.33.44"])
def test_what_is_public(address):
    assert networks.is_public(ip_address(address))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1", "[::ffff:127.0.0.1]"])
def test_this_computer_is_refused_however_it_is_spelt(receiver, settings, host):
    settings.ALERT_NETWORKS = []
    with pytest.raises(RefusedError, match="private network"):
        posting.target_of(f"https://{host}:{receiver.server_port}/")
    with pytest.raises(RefusedError):
        apprising.reachable_service(f"json://{host}:{receiver.server_port}/")


def test_it_is_checked_again_at_each_sending(webhook, channel, receiver, settings):
    settings.ALERT_NETWORKS = []
    assert arranging.try_out(webhook) == sending.try_out(channel) == networks.PRIVATE
    assert receiver.posts == []


@pytest.mark.parametrize(
    ("address", "why"),
    [
        ("{host}/hook", "whole address"),
        ("ftp://{host}/", "whole address"),
        ("https://", "whole address"),
        ("https://{host}0000/", "whole address"),
        ("https://[{host}/", "whole address"),
        ("https://me:secret@{host}/", "user name and password"),
    ],
)
def test_a_bad_address_is_explained(receiver, address, why):
    with pytest.raises(RefusedError, match=why):
        posting.target_of(address.format(host=receiver.host))


def test_only_a_named_network_is_posted_to_in_the_clear(monkeypatch):
    """The resolver is a stand-in, and nothing is sent."""
    monkeypatch.setattr("socket.getaddrinfo", lambda *_, **__: [(0, 0, 0, "", ("11.22.33.44", 0))])
    assert posting.target_of("https://books.example/").addresses == [ip_address("11.22.33.44")]
    with pytest.raises(RefusedError, match="others could read"):
        posting.target_of("http://books.example/")
