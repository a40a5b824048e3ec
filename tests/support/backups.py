"""A restore that dies at its last step."""

import signal
import subprocess
import sys

from tests.support.server import PATIENCE_SECONDS, ROOT, environment

_RESTORE = """
import signal, sys, django
from django.core.management import call_command

django.setup()
from lobby.storage import after_restore

after_restore.mark_running_games = lambda: signal.raise_signal(signal.SIGKILL)
call_command("restore", sys.argv[1])
"""


def kill_a_restore_before_it_marks_games(backup, **settings):
    variables = environment(**settings) | {"DJANGO_SETTINGS_MODULE": "gofish_site.settings"}
    command = [sys.executable, "-c", _RESTORE, backup]
    done = subprocess.run(command, cwd=ROOT, env=variables, timeout=PATIENCE_SECONDS, check=False)
    assert done.returncode == -signal.SIGKILL
