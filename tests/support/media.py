"""Pictures and sounds to upload, made when they are needed."""

import math
from array import array
from io import BytesIO

import av
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def picture(colour="red", size=(40, 30), kind="PNG", **options):
    return saved(Image.new("RGB", size, colour), kind, **options)


def sound(seconds=1.0, kind="wav", codec="pcm_s16le", loudness=8000, layout="mono", title="", **options):
    """A tone of 400 Hz."""
    period = array("h", (round(loudness * math.sin(n * math.tau / 120)) for n in range(120)))
    samples = period * round(seconds * 400)
    frame = av.AudioFrame("s16", "mono", len(samples))
    frame.sample_rate, frame.pts = 48_000, 0
    frame.planes[0].update(samples.tobytes())
    with av.open(file := BytesIO(), "w", kind, options=options) as output:
        output.metadata["title"] = title
        stream = output.add_stream(codec, 48_000, layout=layout)
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


async def upload(device, data, path="/api/media"):
    return await device.post(path, {"file": SimpleUploadedFile("upload", data)})


def form(data):
    """The headers and the body of an upload to a real server, with a CSRF token of its own making."""
    token = "t" * 32
    headers = {"Content-Type": "multipart/form-data; boundary=b0undary", "X-CSRFToken": token}
    start = b'--b0undary\r\nContent-Disposition: form-data; name="file"; filename="upload"\r\n\r\n'
    return headers | {"Cookie": f"csrftoken={token}"}, start + data + b"\r\n--b0undary--\r\n"
