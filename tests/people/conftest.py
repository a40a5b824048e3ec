from tests.browser.conftest import arrive, chromium
from tests.browser.test_accessibility import check
from tests.realtime.conftest import connect

__all__ = ["arrive", "check", "chromium", "connect"]
