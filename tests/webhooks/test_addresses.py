"""The check as a function. Nothing here opens a connection."""

from ipaddress import ip_address, ip_network

import pytest

from webhooks.addresses import BadAddress, Target, may_call, read_url

NOT_PUBLIC = """
    0.0.0.0 127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.0.1
    100.64.0.1 192.0.0.8 192.0.2.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fc00::1 fec0::1 ff0e::1 ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1
    2002:a00:1:: 2001::1 2001:db8::1
"""


def test_only_public_addresses_may_be_called():
    assert [each for each in NOT_PUBLIC.split() if may_call(ip_address(each))] == []
    for each in ("172.32.0.1", "100.128.0.1", "::ffff:172.32.0.1", "2600::1"):
        assert may_call(ip_address(each))


def test_the_operator_s_networks_open_those_and_no_others():
    allowed = [ip_network("192.168.1.0/24")]
    assert may_call(ip_address("192.168.1.7"), allowed)
    assert not may_call(ip_address("192.168.2.7"), allowed)
    assert not may_call(ip_address("::1"), allowed)


def test_an_address_is_read_into_its_parts():
    assert read_url("https://Example.org/a?b=1#c") == Target(True, "example.org", 443, "/a?b=1")


@pytest.mark.parametrize(
    "url",
    [
        *("", "example.org", "ftp://example.org/", "http:///a", "http://[/", "http://a..b/"),
        *("http://example.org:99999/", "http://me@example.org/", "http://example.org/a\r\nb: c"),
        *("http://example.org/é", "http://10.0.0.1/", "http://[::1]/"),
    ],
)
def test_a_bad_address_is_refused(url):
    with pytest.raises(BadAddress):
        read_url(url)
