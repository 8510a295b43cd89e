from urllib.parse import quote, urlsplit

import pytest
from msgspec.structs import replace

from skirmish.cli import main
from skirmish.cli.serve import _host_and_port
from skirmish.errors import SkirmishError
from skirmish.online.invitations import (
    DEFAULT_PORT,
    Admits,
    Link,
    fingerprint_of,
    read_address,
    read_invitation,
)

SEAT = Link(Admits.SEAT, "example.org", 4000, fingerprint_of(b""), "t" * 26, "b" * 16)
URL = str(SEAT)


@pytest.mark.parametrize(
    "pasted",
    [
        f"\ufeff  {URL}\r\n",
        f"red: “{URL}”.",
        f"Run skirmish join '{URL}' and see you there",
        f"[{URL}]({URL})",
        f"> {URL[:60]}\n> {URL[60:]}",
        f"{URL[:30]}\u200b{URL[30:]}/",
        URL.upper(),
        URL.replace("/", "\\/"),
        quote(URL, safe=""),
    ],
)
def test_an_invitation_is_found_however_it_was_pasted(pasted):
    assert read_invitation(pasted) == SEAT


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "starts with skirmish://"),
        (URL[:-1], "token should have 26"),
        (f"{URL[:-1]} see you there", "token should have 26"),
        (f"{URL}x", "token should have 26"),
        (URL[:70], "fingerprint should have 52"),
        (URL.replace(":4000", ""), "a host and a port"),
        (URL.replace(":4000", ":70000"), "a host and a port"),
        (URL.replace("example.org", "a..b"), "a host and a port"),
        (f"{URL}\nblue: {replace(SEAT, token='u' * 26)}", "2 links"),
        (str(replace(SEAT, admits=Admits.SERVER)), "a server's address"),
    ],
)
def test_a_faulty_invitation_gets_its_cause_and_is_not_repeated(pasted, cause):
    with pytest.raises(SkirmishError, match=cause) as caught:
        read_invitation(pasted)
    assert "ttt" not in str(caught.value) + repr(SEAT)


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_an_address_is_a_url_that_shows_its_host_and_port(host):
    address = replace(SEAT, admits=Admits.SERVER, host=host, battle="")
    parts = urlsplit(str(address))
    assert (parts.hostname, parts.port) == (host, 4000)
    assert read_address(str(address)) == address
    with pytest.raises(SkirmishError, match="invitation to one battle"):
        read_address(URL)


@pytest.mark.parametrize(
    ("listen", "meant"),
    [
        ("80", ("127.0.0.1", 80)),
        (":0", ("127.0.0.1", 0)),
        (" LocalHost : 9 ", ("localhost", 9)),
        ("[::1]", ("::1", DEFAULT_PORT)),
    ],
)
def test_a_server_listens_on_loopback_unless_told_otherwise(listen, meant):
    assert _host_and_port(listen) == meant


@pytest.mark.parametrize("listen", ["127.0.0.1:65536", "127.0.0.1:http", "::1:80"])
def test_a_faulty_place_to_listen_is_refused(listen, capsys):
    assert main(["serve", "--listen", listen]) == 2
    assert "HOST:PORT" in capsys.readouterr().err
