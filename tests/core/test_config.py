import json
import sqlite3

import pytest

import xiaowang
from office import CODE_ROOT
from office.core.config import load, parse, secrets_in
from office.core.errors import OfficeError, UsageError
from office.core.home import Home
from office.core.store import Store
from xiaowang import Config

PROVIDER = {"api_base": "https://example.com/v1", "model": "m"}


def test_the_example_config_builds_a_daemon(tmp_path):
    xiaowang.build(Home(tmp_path, CODE_ROOT / "config.example.json")).stop()
    assert load(CODE_ROOT / "config.example.json", Config).port == 8080


def test_every_key_is_optional(tmp_path):
    (tmp_path / "empty.json").write_text("\n")
    assert load(tmp_path / "none.json", Config) == load(tmp_path / "empty.json", Config) == Config()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"time_zone": "UTC"}, "unknown key 'time_zone'. Did you mean 'timezone'?"),
        ({"Port": 1}, "Did you mean 'port'?"),
        ({"messaging": {"webhook": {"secrte": "x"}}}, "'messaging.webhook.secrte'. Did you mean 'secret'?"),
        (
            {"models": {"providers": {"main": PROVIDER | {"apikey": ""}}}},
            "'models.providers.main.apikey'. Did you mean",
        ),
        ({"timezone": "Europe/Berln"}, "timezone: 'Europe/Berln' is not a time zone. Did you mean 'Europe/Berlin'?"),
        ({"timezone": "Asia/Beijing"}, "Did you mean 'Asia/Shanghai'?"),
        ({"timezone": "../../etc/passwd"}, "is not a time zone"),
        ({"port": "eighty"}, "port: Expected `int`"),
        ({"port": 70000}, "port: Expected `int` <= 65535"),
        ({"language": "de"}, "language: expected one of en, zh"),
        ({"owner_ids": "webhook:ana"}, "owner_ids: Expected `array`"),
        ({"owner_ids": ["5550001"]}, "owner_ids: '5550001' is not an id. Write channel:sender"),
        ({"messaging": {"webhook": {}}}, "messaging.webhook: set `secret`"),
        ({"messaging": {"webhook": {"secret": "s", "reply_url": "example.com"}}}, "reply_url: expected something like"),
        ({"console_token": "${NOT_SET_ANYWHERE}"}, "console_token reads the environment variable NOT_SET_ANYWHERE"),
        ([], "one JSON object"),
    ],
)
def test_a_mistake_is_named_with_its_fix(config, message):
    with pytest.raises(UsageError) as caught:
        parse(config, Config)
    assert message in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_config_loads_the_same_however_it_was_saved(tmp_path, encoding):
    text = json.dumps({"owner_ids": ["webhook:小王"], "timezone": "asia/shanghai"}, indent=2, ensure_ascii=False)
    (tmp_path / "c.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    config = load(tmp_path / "c.json", Config)
    assert (config.owner_ids, config.zone.key) == (["webhook:小王"], "Asia/Shanghai")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"port": 1,\n}', "not valid JSON at line"),
        ("{“port”: 1}", "plain double quote"),
        ('{"port": 1, "port": 2}', "twice"),
    ],
)
def test_broken_json_is_explained(tmp_path, text, message):
    (tmp_path / "c.json").write_text(text)
    with pytest.raises(UsageError, match=message):
        load(tmp_path / "c.json", Config)


def test_the_environment_is_read_and_secrets_are_found(monkeypatch):
    monkeypatch.setenv("KEY", "sk-from-the-environment")
    monkeypatch.setenv("PORT", "81")
    config = parse({"port": "${PORT}", "models": {"providers": {"main": PROVIDER | {"api_key": "${KEY}"}}}}, Config)
    assert config.port == 81
    assert set(secrets_in(config)) - {""} == {"sk-from-the-environment"}


@pytest.mark.parametrize("workspace", [".", ".."])
def test_a_workspace_that_would_hold_the_keys_is_refused(unstarted, workspace):
    with pytest.raises(UsageError, match="holds the home folder or the config"):
        unstarted.start(workspace=workspace)


def test_a_store_from_a_newer_version_or_a_damaged_one_is_refused_untouched(tmp_path):
    newer = sqlite3.connect(tmp_path / "newer.db")
    newer.execute("PRAGMA user_version = 999")
    newer.close()
    (tmp_path / "damaged.db").write_bytes(b"not a database" * 100)
    for name, message in [("newer.db", "newer version"), ("damaged.db", "restore a backup")]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(OfficeError, match=message):
            Store(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_the_store_is_durable_and_a_failed_inner_transaction_spares_the_outer(tmp_path):
    store = Store(tmp_path / "office.db")
    assert (store.value("PRAGMA journal_mode"), store.value("PRAGMA synchronous")) == ("wal", 2)
    with store.transaction():
        store.put("outer", 1)
        with pytest.raises(KeyError), store.transaction():
            store.put("inner", 2)
            raise KeyError
    assert (store.get("outer"), store.get("inner")) == (1, None)


def test_a_write_that_joins_a_transaction_shares_its_fate(tmp_path):
    store, seen = Store(tmp_path / "office.db"), []

    def read_from_disk():
        with store.reader() as db:
            seen.append(db.execute("SELECT value FROM state WHERE key = 'copy'").fetchone()[0])

    def copy():
        store.put("copy", store.get("original"))
        return read_from_disk

    with pytest.raises(KeyError), store.transaction():
        store.join(copy)
        raise KeyError
    with store.transaction():
        store.put("original", 1)
    assert (store.get("copy"), seen) == (None, [])
    with store.transaction():
        with store.transaction():
            store.join(copy)
        store.join(copy)
        store.put("original", 2)
    assert seen == ["2"]
