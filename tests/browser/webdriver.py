"""Debian's Firefox and WebKitGTK, driven by WebDriver commands. Playwright can drive only its own builds of them."""

import json
import os
import signal
import socket
import subprocess
from base64 import b64decode
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from tests.support.server import PATIENCE_SECONDS, eventually, free_port
from tests.support.tools import require

FIREFOX_OFFLINE = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # Whatever else it would fetch has a name, and the test's server has none.
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


class Browser:
    """One window. `send(name, path, parameters)` runs a command, which Marionette knows by name and HTTP by path."""

    def __init__(self, send):
        self._send = send

    def visit(self, url):
        self._send("Navigate", "url", {"url": url})
        # WebKit's driver can answer before the page's modules have run.
        eventually(lambda: self.run("return document.readyState") == "complete", "the page to load")

    def run(self, script, *arguments):
        return self._send("ExecuteScript", "execute/sync", {"script": script, "args": arguments})

    def shows(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].some((each) => each.getClientRects().length)"
        return self.run(script, selector)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0]).innerText", selector)

    def click(self, selector):
        element = self._find(selector)
        self._send("ElementClick", f"element/{element}/click", {"id": element})

    def type(self, selector, text):
        element = self._find(selector)
        self._send("ElementSendKeys", f"element/{element}/value", {"id": element, "text": text})

    def resize(self, width, height):
        self._send("SetWindowRect", "window/rect", {"width": width, "height": height})

    def screenshot(self):
        return b64decode(self._send("TakeScreenshot", "screenshot", None))

    def _find(self, selector):
        eventually(lambda: self.shows(selector), selector)
        [element] = self._send("FindElement", "element", {"using": "css selector", "value": selector}).values()
        return element


@contextmanager
def firefox(folder):
    """Debian has no geckodriver, so this speaks Firefox's own Marionette protocol: JSON, after its length."""
    port = free_port()
    preferences = FIREFOX_OFFLINE | {"marionette.port": port}
    (folder / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items()))
    command = [require("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote", "--profile", folder]
    with (
        _listening(command, port, folder),
        socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as connection,
        connection.makefile("rb") as stream,
    ):

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def send(name, path, parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters or {}]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        send("NewSession", None, {})
        yield Browser(send)


@contextmanager
def webkit(folder):
    """The driver starts MiniBrowser, which has no telemetry or updates, and fetches nothing of its own accord."""
    port = free_port()
    command = [require("xvfb-run"), "--auto-servernum", require("WebKitWebDriver"), f"--port={port}"]

    def request(path, parameters):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(*(("GET", path) if parameters is None else ("POST", path, json.dumps(parameters))))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with _listening(command, port, folder):
        session = request("/session", {"capabilities": {}})["sessionId"]
        yield Browser(lambda name, path, parameters: request(f"/session/{session}/{path}", parameters))


@contextmanager
def _listening(command, port, home):
    """Runs a program until the block ends, in a process group so that its children end with it."""
    inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    environment = inherited | {"HOME": str(home), "TMPDIR": str(home), "MOZ_CRASHREPORTER_DISABLE": "1"}
    log = home / "browser.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)

    def is_listening():
        assert process.poll() is None, log.read_text()
        with socket.socket() as trial:
            return trial.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(is_listening, f"{command[0]} to listen")
        yield
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE_SECONDS)
