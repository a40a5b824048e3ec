"""The version, the declared dependencies, the example files and the Makefile. `.ci/installed` does real installs."""

import ast
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import pairwise

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from gofish_site.version import running_version
from tests.support.server import ROOT, gofish
from tests.support.tools import require

RELEASED = Version("0.1.0")
PACKAGES = ("game", "lobby", "gofish_site")


def git(folder, *arguments, **variables):
    command = [require("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org", *map(str, arguments)]
    variables = {"GIT_CONFIG_GLOBAL": os.devnull, **variables}
    subprocess.run(command, cwd=folder, env=variables, check=True, capture_output=True)


def commit(folder, when):
    git(folder, "commit", "--allow-empty", "--message=More", GIT_COMMITTER_DATE=f"{when} +0000")
    return version_of(folder)


def version_of(folder, function="source_version"):
    return Version(runpy.run_path(str(folder / "gofish_site/version.py"))[function]())


@pytest.fixture
def repository(tmp_path):
    folder = tmp_path / "repository"
    (folder / "gofish_site").mkdir(parents=True)
    for name in ("gofish_site/version.py", ".gitattributes"):
        shutil.copy(ROOT / name, folder / name)
    git(folder, "init")
    git(folder, "add", ".")
    return folder


def test_every_commit_is_an_upgrade_even_in_the_same_second_or_with_a_slow_clock(repository):
    times = ["2027-01-01 09:00:00", "2027-01-01 09:00:00", "2026-06-01 00:00:00", "2027-01-01 10:00:00"]
    versions = [RELEASED, *(commit(repository, when) for when in times)]

    assert all(earlier.release < later.release for earlier, later in pairwise(versions))
    assert versions[-1].public == "0.1.20270101100000.4"
    assert version_of(repository, "running_version") == versions[-1]


def test_a_shallow_clone_and_a_source_download_name_their_commit_and_are_upgrades(repository, tmp_path):
    earlier, latest = (commit(repository, f"2027-01-0{day} 09:00:00") for day in (1, 2))
    git(tmp_path, "clone", "--depth=1", repository.as_uri(), "shallow")
    git(repository, "archive", f"--output={tmp_path}/download.zip", "HEAD")
    shutil.unpack_archive(tmp_path / "download.zip", tmp_path / "download")

    for version in (version_of(tmp_path / "shallow"), version_of(tmp_path / "download")):
        assert version > earlier
        assert version.local == latest.local


def test_source_with_no_history_takes_none_from_a_repository_around_it(repository, monkeypatch):
    commit(repository, "2027-01-01 09:00:00")
    shutil.copytree(repository / "gofish_site", repository / "copy/gofish_site")
    assert version_of(repository / "copy") == Version("0.1.0+unknown") > RELEASED

    monkeypatch.setenv("PATH", "")  # Nor is git installed.
    assert version_of(repository) == Version("0.1.0+unknown")


@pytest.mark.parametrize("spelling", ["--version", "version"])
def test_the_command_prints_our_version_and_not_djangos(tmp_path, spelling):
    assert gofish(spelling, data_dir=tmp_path).stdout == f"gofish {running_version()}\n"


def test_an_example_file_is_printed_whole_and_no_data_folder_is_made(tmp_path):
    done = gofish("example", "deploy/caddyfile", data_dir=tmp_path / "data")

    assert done.stdout == (ROOT / "deploy/Caddyfile").read_text()
    assert not (tmp_path / "data").exists()


def test_an_unknown_example_gets_the_list():
    done = gofish("example", "../pyproject.toml")

    assert (done.returncode, done.stdout) == (2, "")
    assert "gofish.service" in done.stderr


@pytest.mark.parametrize("learning", [False, True])
def test_every_import_is_a_declared_dependency_with_a_lower_bound(learning):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extra = project["optional-dependencies"]["learning"] if learning else []
    requirements = map(Requirement, project["dependencies"] + extra)
    declared = {canonicalize_name(each.name) for each in requirements if ">=" in str(each.specifier)}
    imported = set()
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    for path in (path for path in paths if ("agent/learning" in path.as_posix()) == learning):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    foreign = imported - sys.stdlib_module_names - set(PACKAGES)

    assert ("pettingzoo" if learning else "django") in foreign
    assert {name for name in foreign if not declared & set(map(canonicalize_name, providers[name]))} == set()


def make_venv(folder, python):
    command = [require("make"), "--file", ROOT / "Makefile", ".venv/pyvenv.cfg", f"PYTHON={python}"]
    return subprocess.run(command, cwd=folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)


@pytest.mark.parametrize(("name", "found"), [("old-python", "Python 3.10.12"), ("absent", "missing")])
def test_make_names_an_unsuitable_python_in_one_line_and_leaves_nothing_behind(tmp_path, name, found):
    old = tmp_path / "old-python"
    old.write_text(
        f"#!{sys.executable}\nimport sys\nsys.version_info = (3, 10, 12)\n"
        "exec(sys.argv[2]) if sys.argv[1] == '-c' else print('Python 3.10.12')\n"
    )
    old.chmod(0o755)
    done = make_venv(tmp_path, tmp_path / name)

    assert done.returncode != 0
    [line] = (done.stdout + done.stderr).splitlines()
    assert f"needs Python 3.11 or later, and {tmp_path / name} is {found}." in line
    assert not (tmp_path / ".venv").exists()


def test_make_replaces_a_half_made_venv_and_keeps_a_working_one(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    marker = tmp_path / ".venv/runtime"
    marker.touch()
    assert make_venv(tmp_path, sys.executable).returncode == 0
    assert (tmp_path / ".venv/bin/pip").exists()
    assert not marker.exists()

    marker.touch()
    assert make_venv(tmp_path, "absent").returncode == 0
    assert marker.exists()
