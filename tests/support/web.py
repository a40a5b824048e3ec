"""Pages of a real server, fetched as a browser would."""

import json
import re
import urllib.request
from http.cookiejar import CookieJar
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit

from prometheus_client.parser import text_string_to_metric_families

from tests.support.server import PATIENCE_SECONDS, gofish

PASSWORD = "a long enough password"
METRICS_TOKEN = "a-token-for-the-tests"


class Page(NamedTuple):
    status: int
    text: str
    headers: object


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *arguments):
        return None


class Visitor:
    """Keeps cookies, follows no redirect, and sends `headers` with every request."""

    def __init__(self, url, headers=(), tls=None):
        self.url = url
        self.cookies = CookieJar()
        self._headers = dict(headers)
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=tls),
            urllib.request.HTTPCookieProcessor(self.cookies),
            _NoRedirects,
        )

    def get(self, path, headers=(), body=None):
        request = urllib.request.Request(self.url + path, body, self._headers | dict(headers))
        try:
            response = self._opener.open(request, timeout=PATIENCE_SECONDS)
        except HTTPError as error:
            response = error
        with response:
            return Page(response.status, response.read().decode(), response.headers)

    def submit(self, path, to=None, **fields):
        """Fetch a form, and post it back, or `to` the path that it names."""
        token = re.search(r"csrftoken[^=]*=(\w+)", " ".join(self.get(path).headers.get_all("Set-Cookie")))[1]
        body = urlencode({"csrfmiddlewaretoken": token, **fields}, doseq=True).encode()
        return self.get(to or path, {"Origin": urlsplit(self.url)._replace(path="").geturl()}, body)

    def log_in(self, name="admin", password=PASSWORD):
        return self.submit("/admin/login/", username=name, password=password, next=f"{urlsplit(self.url).path}/admin/")


def props(page, component):
    """What a page gives one of the script's components."""
    return json.loads(re.search(rf'data-component="{component}"><script[^>]*>(.*?)</script>', page)[1])


def make_admin(server, name="admin"):
    arguments = ("createsuperuser", "--no-input", "--username", name, "--email", "")
    done = gofish(*arguments, extra_environment={"DJANGO_SUPERUSER_PASSWORD": PASSWORD}, **server.settings)
    assert done.returncode == 0, done.stderr


def read_metrics(server):
    """/metrics as a dict. A sample with a label is keyed by its name and the label's value."""
    page = Visitor(server.url).get("/metrics", {"Authorization": f"Bearer {METRICS_TOKEN}"})
    return {
        (sample.name, *sample.labels.values()) if sample.labels else sample.name: sample.value
        for family in text_string_to_metric_families(page.text)
        for sample in family.samples
    }


def forwarded(address):
    """The header of a proxy that has this client behind it."""
    return {"X-Forwarded-For": address}
