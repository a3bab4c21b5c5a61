import pytest

from smallhours.server import addresses

LOOPBACK = ("lo", "127.0.0.1")


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ([LOOPBACK, ("docker0", "172.17.0.1"), ("tun0", "10.8.0.2"), ("wlp3s0", "192.168.1.23")], "192.168.1.23"),
        ([("virbr0", "192.168.122.1"), ("tailscale0", "100.64.0.7"), ("eth0", "10.0.0.5")], "10.0.0.5"),
        ([("utun3", "192.168.0.9"), ("bridge100", "192.168.64.1"), ("en0", "172.20.10.2")], "172.20.10.2"),
        ([("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"), ("Intel Wi-Fi 6", "10.1.1.4")], "10.1.1.4"),
        ([("eth0", "192.168.0.2"), ("wlan0", "192.168.1.2")], "192.168.1.2"),
        ([("wlan0", "169.254.3.3"), ("eth0", "192.168.0.2")], "192.168.0.2"),
        ([LOOPBACK], None),
    ],
)
def test_the_qr_code_shows_the_home_network_address(adapters, best):
    assert addresses.best_address(adapters) == addresses.best_address(reversed(adapters)) == best


def test_a_server_on_one_address_invites_to_that_address(monkeypatch):
    monkeypatch.setattr(addresses, "home_address", lambda: "192.168.1.23")
    assert addresses.reachable_host("0.0.0.0") == "192.168.1.23"
    assert addresses.reachable_host("127.0.0.1") == "127.0.0.1"
    assert addresses.reachable_host("::1") == "[::1]"
