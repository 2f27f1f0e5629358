import pytest

from office.core.config import parse, secrets_in
from office.core.errors import UsageError
from office.mcp.settings import ServerSettings
from xiaowang import Config

URL = "https://example.com/mcp"
BLOCK = {"mcpServers": {"s": {"command": "uvx"}}}


@pytest.mark.parametrize("config", [BLOCK, {"mcp_servers": BLOCK}, {"mcp_servers": BLOCK["mcpServers"]}])
def test_a_block_can_be_pasted_at_the_top_or_inside_mcp_servers(config):
    assert parse(config, Config).mcp_servers == {"s": ServerSettings(command="uvx")}


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        (
            {"command": "a", "autoApprove": ["x"], "transportType": "stdio", "env": None},
            {"command": "a", "type": "stdio"},
        ),
        ({"httpUrl": URL, "timeout": 600000, "trust": True}, {"url": URL, "timeout": 600}),
        ({"serverUrl": URL, "type": "streamable-http", "timeout": 60}, {"url": URL, "type": "http", "timeout": 60}),
        ({"baseUrl": URL, "type": "streamableHttp", "isActive": False}, {"url": URL, "type": "http", "disabled": True}),
        ({"command": ["a", "b"], "environment": {"N": 1}}, {"command": "a", "args": ["b"], "env": {"N": "1"}}),
        (
            {"command": "a", "args": ["${env:KEY}", "$KEY", "${KEY:-no}", "${UNSET_HERE:-yes}", "$5", 8080]},
            {"command": "a", "args": ["set", "set", "set", "yes", "$5", "8080"]},
        ),
    ],
)
def test_other_clients_spellings_are_understood(monkeypatch, pasted, meant):
    monkeypatch.setenv("KEY", "set")
    assert parse({"mcpServers": {"s": pasted}}, Config).mcp_servers["s"] == ServerSettings(**meant)


def test_a_pasted_servers_env_and_headers_are_secrets():
    servers = {"a": {"command": "a", "env": {"K": "one"}}, "b": {"url": URL, "headers": {"K": "Bearer two"}}}
    assert {"one", "two"} <= set(secrets_in(parse({"mcpServers": servers}, Config)))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"mcpServers": {"fine": {"url": URL}, "s": {"env": {"A": "b"}}}}, "config: mcp_servers.s: give either"),
        ({"mcpServers": {"s": {"command": "a", "type": "sse"}}}, "needs a url"),
        ({"mcpServers": {"s": {"command": "a", "args": "-x"}}}, "mcp_servers.s.args"),
        ({"mcpServers": {"s": {"url": "http://a:b/"}}}, "bad host or port"),
        ({"mcpServers": {"s": {"url": URL, "headers": {"K": "钥匙"}}}}, "HTTP cannot send"),
        ({"mcpServers": {"s": {"url": URL, "require_aproval": True}}}, "Did you mean 'require_approval'"),
        ({"mcpServers": []}, "must be an object"),
        (BLOCK | {"mcp_servers": BLOCK}, "'s' is given twice"),
    ],
)
def test_a_bad_entry_is_named_with_its_fix(config, message):
    with pytest.raises(UsageError, match=message):
        parse(config, Config)
