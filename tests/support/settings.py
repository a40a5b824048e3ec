"""The real settings, on a throwaway data folder and whatever GOFISH_ variables the shell has set aside."""

import os
import tempfile

for name in [name for name in os.environ if name.startswith("GOFISH_")]:
    del os.environ[name]
_folder = tempfile.TemporaryDirectory(prefix="gofish-tests-")
os.environ["GOFISH_DATA_DIR"] = _folder.name

from gofish_site.settings import *  # noqa: E402, F403
from gofish_site.settings import DATABASES  # noqa: E402

# A file, because the worker writes from a thread of its own.
DATABASES["default"]["TEST"] = {"NAME": f"{_folder.name}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
