"""Pictures and sounds to upload, made when they are needed."""

import math
from array import array
from io import BytesIO

import av
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from lobby.models import Media, MediaContent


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


def row(media_id, data=b"bytes", **columns):
    """Stores one without an upload."""
    media = Media.objects.create(**{"id": media_id, "size": len(data), "used_on": timezone.localdate(), **columns})
    MediaContent.objects.create(media=media, data=data)
    return media
