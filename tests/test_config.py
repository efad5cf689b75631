import os

import pytest

from bot import config

CLEAN = "DISCORD_TOKEN=abc.DEF-1_2\nDATABASE_PATH=C:\\games\\new.db\nSHARD_COUNT=4\nSHARD_IDS=0,3\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path)})

    def load(data):
        (tmp_path / ".env").write_bytes(data if isinstance(data, bytes) else data.encode())
        return config.load()

    return load


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("abc.DEF-1_2", '" abc.DEF-1_2 "'),
        CLEAN.replace("abc.DEF-1_2", "“abc.DEF-1_2”"),
        CLEAN.replace("=", " = ").replace("0,3", "3, 0  # ours"),
        CLEAN.replace("DATABASE_PATH", "database_path").replace("SHARD_IDS", "Shard_Ids"),
        "DISCORD_TOKEN=\n" + CLEAN.replace("DISCORD_TOKEN", "discord_token"),
        CLEAN + "shard_count=9",
        "# mine\n\nexport " + CLEAN.rstrip(),
    ],
)
def test_env_files_as_people_save_them(load, text):
    found = load(text)
    assert (found.token, found.shard_count, found.shard_ids) == ("abc.DEF-1_2", 4, [0, 3])
    assert str(found.database) == "C:\\games\\new.db"
    assert "abc" not in repr(found)


def test_the_environment_wins(load):
    os.environ["DISCORD_TOKEN"] = "other"
    assert load(CLEAN).token == "other"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.encode("utf-16"), "UTF-8"),
        ("DISCORD_TOKEN=Bot abc", "space"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=two", "whole number"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ("LOG_LEVEL=loud", "DEBUG, INFO"),
        ('DATABASE_PATH="C:\\new.db"', "escape"),
    ],
)
def test_bad_settings_name_the_cause(load, data, cause):
    with pytest.raises(config.BadConfig, match=cause):
        load(data)


def test_a_user_with_no_home_needs_only_a_database_path(load, monkeypatch):
    def no_home(*names, **options):
        raise RuntimeError("Could not determine home directory.")

    monkeypatch.setattr(config, "user_data_path", no_home)
    assert load("DATABASE_PATH=/var/lib/a.db").database.name == "a.db"
    with pytest.raises(config.BadConfig, match="DATABASE_PATH"):
        load("")
