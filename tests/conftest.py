import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile("steady", deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("steady")


@pytest.fixture
def in_every_process(tmp_path, monkeypatch):
    """Runs some code at the start of each Python process that the test starts."""

    def run_first(code):
        (tmp_path / "sitecustomize.py").write_text(code)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    return run_first
