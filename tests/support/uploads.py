"""Uploads to a real server."""

import http.client
from contextlib import closing
from urllib.parse import urlsplit

from tests.support.server import PATIENCE_SECONDS


def form(data, prefix=""):
    """The headers and the body of an upload, with a CSRF token of its own making."""
    token = "t" * 32
    headers = {"Content-Type": "multipart/form-data; boundary=b0undary", "X-CSRFToken": token}
    start = b'--b0undary\r\nContent-Disposition: form-data; name="file"; filename="upload"\r\n\r\n'
    return headers | {"Cookie": f"csrftoken{prefix.replace('/', '.')}={token}"}, start + data + b"\r\n--b0undary--\r\n"


def send(server, path, headers=(), body=None):
    """The status and the bytes of the response."""
    with closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("GET" if body is None else "POST", path, body, dict(headers))
        response = connection.getresponse()
        return response.status, response.read()
