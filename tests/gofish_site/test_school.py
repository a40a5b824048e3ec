"""The examples for a school, run as they are but for their paths."""

import configparser
import shlex
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from asgiref.sync import sync_to_async
from django.core.management import CommandError, call_command

from gofish_site import config
from tests.people.in_process import browser
from tests.support.server import ROOT, gofish

DEPLOY = ROOT / "deploy"


def test_a_school_makes_a_teachers_account_and_keeps_so_many_nightly_backups(tmp_path):
    settings, folder = tmp_path / "gofish.toml", tmp_path / "backups"
    settings.write_text((DEPLOY / "school.toml").read_text())
    data = {"data_dir": tmp_path / "data"}
    assert gofish("--config", settings, "createaccount", "Ms", "Reed", **data).returncode == 0

    unit = configparser.ConfigParser(interpolation=None)
    unit.read(DEPLOY / "gofish-backup.service")
    here = {"/etc/gofish.toml": settings, "/var/lib/gofish-backups": folder}
    command = [here.get(word, word) for word in shlex.split(unit["Service"]["ExecStart"])[1:]]
    assert folder in command
    folder.mkdir()
    earlier = [folder / f"gofish-202001{day:02}-033000.zip" for day in range(1, 21)]
    others = [folder / "gofish-before-upgrade.zip", folder / "notes.txt"]
    for path in earlier + others:
        path.touch()

    assert gofish(*command, data_dir=tmp_path / "no database").returncode == 1
    assert len(list(folder.iterdir())) == 22, "a backup that fails deletes nothing"
    done = gofish(*command, **data)
    assert (done.returncode, done.stderr) == (0, ""), "nor is any setting warned of"
    assert set(folder.iterdir()) == {folder / done.stdout.strip(), *earlier[-13:], *others}
    assert "gofish.sqlite3" in ZipFile(done.stdout.strip()).namelist()


@pytest.mark.parametrize("arguments", [["--keep=0"], ["one.zip", "--keep=3"]])
def test_keep_needs_a_folder_and_a_backup_to_keep(arguments):
    with pytest.raises(CommandError, match="--keep needs"):
        call_command("backup", *arguments)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_units(tmp_path):
    for unit in (*DEPLOY.glob("*.service"), *DEPLOY.glob("*.timer")):
        (tmp_path / unit.name).write_text(unit.read_text().replace("/opt/gofish/bin/gofish", sys.executable))
    units = sorted(tmp_path.iterdir())
    done = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True, check=False)
    assert (len(units), done.returncode, [line for line in done.stderr.splitlines() if "gofish" in line]) == (3, 0, [])


@pytest.mark.parametrize(
    ("typed", "mode"), [(" Phrases", "phrases"), ("OFF", "off"), ("false", "off"), ("free", "free")]
)
def test_chat_is_read_as_people_write_it(monkeypatch, typed, mode):
    monkeypatch.setenv("GOFISH_CHAT", typed)
    assert config.load().chat == mode


@pytest.mark.django_db(transaction=True)
async def test_an_account_from_the_command_line_can_log_in_and_its_name_is_checked(capsys):
    await sync_to_async(call_command)("createaccount", " Ms  Reed")
    assert (await (await browser()).log_in("ms reed", capsys.readouterr().out.strip())).status_code == 302
    for name, problem in [("MS REED", "already has"), ("x" * 99, "too long"), (" ", "required")]:
        with pytest.raises(CommandError, match=problem):
            await sync_to_async(call_command)("createaccount", name)
