"""Programs that some tests need."""

import os
import shutil

import pytest


def require(*names, path=None):
    """The first of these programs that is installed. Without one the test is skipped, or fails under CI=true."""
    for name in names:
        if found := shutil.which(name) or (path and shutil.which(name, path=path)):
            return found
    reason = f"{names[0]} is not installed"
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)
