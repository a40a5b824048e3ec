"""What is made of each kind of picture and sound. The decoders run in this process, which is far quicker."""

import random
import socket
import struct
import zlib
from array import array
from io import BytesIO
from pathlib import Path

import av
import pytest
from PIL import Image, ImageCms

from lobby.decks.media import pictures, sounds
from lobby.decks.media.limits import MAX_SOUND_BYTES, MAX_STORED_BYTES, Refused
from tests.support.media import picture, saved, sound

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
HEIC = Path(__file__).with_name("sideways.heic")
"""60 by 40, red on the left and blue on the right, to be shown turned clockwise."""


def stored(data):
    assert pictures.is_picture(data)
    encoded = pictures.encode(data)
    assert len(encoded) <= MAX_STORED_BYTES
    image = Image.open(BytesIO(encoded), formats=["WEBP"])
    assert not image.is_animated
    assert not image.info.keys() & {"exif", "icc_profile", "xmp"}
    return image.convert("RGBA")


def near(colour):
    return pytest.approx(colour, abs=8)


def halves(left, right, mode="RGB", size=(60, 40)):
    image = Image.new(mode, size, left)
    image.paste(Image.new(mode, size, right), (size[0] // 2, 0))
    return image


def reason(encode, data, **options):
    with pytest.raises(Refused) as refusal:
        encode(data, **options)
    return refusal.value.reason


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_made_small_and_upright_and_loses_its_place(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F], exif[0x8825] = 6, "A phone", {1: "N"}
    image = stored(saved(halves("red", "blue", size=(1280, 400)), kind, exif=exif))
    assert image.size == (200, 640)
    assert (image.getpixel((100, 100)), image.getpixel((100, 500))) == (near(RED), near(BLUE))


def test_an_iphones_photo_is_turned_once():
    image = stored(HEIC.read_bytes())
    assert (image.size, image.getpixel((20, 10)), image.getpixel((20, 50))) == ((40, 60), near(RED), near(BLUE))


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (saved(Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG"), RED),
        (saved(Image.new("I;16", (9, 9), 0x8000)), (128, 128, 128, 255)),
        (saved(Image.new("1", (9, 9), 1)), (255, 255, 255, 255)),
        (picture("red", kind="GIF", save_all=True, append_images=[Image.new("RGB", (40, 30), "blue")]), RED),
        (picture("red", kind="MPO", save_all=True, append_images=[Image.new("RGB", (40, 30), "blue")]), RED),
        (picture("red", kind="JPEG", exif=b"Exif\0\0damaged", icc_profile=b"damaged"), RED),
        (picture("red", size=(5000, 1)), RED),
    ],
    ids=["CMYK", "16 bits", "1 bit", "animated", "two photos in one", "damaged metadata", "a line"],
)
def test_unusual_pictures_keep_their_colour(data, colour):
    assert stored(data).getpixel((0, 0)) == near(colour)


def test_a_colour_profile_is_applied_before_it_is_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_is_blue = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    data = saved(Image.new("RGBA", (9, 9), (255, 0, 0, 128)), icc_profile=red_is_blue)
    assert stored(data).getpixel((4, 4)) == near((0, 0, 255, 128))


@pytest.mark.parametrize(
    "data",
    [
        saved(halves((0, 0, 0, 0), RED, "RGBA")),
        saved(halves((0, 0), (90, 255), "LA")),
        saved(halves((0, 0, 0, 0), RED, "RGBA"), "GIF"),
        saved(halves("blue", "red"), transparency=(0, 0, 255)),
        saved(halves(300, 301, "I;16"), transparency=300),
    ],
    ids=["RGBA", "LA", "GIF", "a colour key", "16 bits"],
)
def test_transparency_is_kept(data):
    alpha = stored(data).getchannel("A")
    assert (alpha.getpixel((5, 5)), alpha.getpixel((55, 5))) == (0, 255)


def test_even_noise_is_stored_small():
    assert stored(saved(Image.frombytes("RGB", (640, 640), random.Random(0).randbytes(640 * 640 * 3)))).width >= 256


@pytest.mark.parametrize("size", [(10_000, 5001), (60_000, 60_000)])
def test_too_many_pixels_are_refused_from_the_header(size):
    data = picture()
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    bomb = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    assert reason(pictures.encode, bomb) == "too_many_pixels"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_half_a_picture_is_not_stored(kind):
    data = saved(Image.effect_noise((99, 99), 50), kind)
    with pytest.raises(OSError):  # noqa: PT011 (Each decoder has its own words.)
        pictures.encode(data[: len(data) // 2])


def heard(data):
    """The seconds and the peak of what is stored."""
    encoded = sounds.encode(data, may_be_silent=False)
    assert len(encoded) <= MAX_STORED_BYTES
    with av.open(BytesIO(encoded)) as container:
        (stream,) = container.streams
        assert (container.format.name, stream.channels, container.metadata) == ("mp3", 1, {})
        samples = [each for f in container.decode() for each in array("f", bytes(f.planes[0]))[: f.samples]]
    return len(samples) / stream.rate, max(samples)


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "webm", "codec": "libopus", "live": "1"},
        {"kind": "ogg", "codec": "libopus"},
        {"kind": "mp4", "codec": "aac", "movflags": "frag_keyframe+empty_moov"},
        {"kind": "ipod", "codec": "aac", "layout": "stereo"},
        {"kind": "mp3", "codec": "mp3"},
        {"kind": "wav", "codec": "pcm_s24le", "layout": "stereo"},
        {"kind": "flac", "codec": "flac"},
    ],
    ids=lambda options: options["kind"],
)
def test_recordings_and_sound_files_become_mono_mp3(options):
    assert not pictures.is_picture(data := sound(0.5, title="Ana's voice", **options))
    assert heard(data) == pytest.approx((0.5, 0.22), abs=0.08)


def test_a_sound_can_last_ten_seconds_and_must_be_audible():
    assert heard(sound(10.3))[0] == pytest.approx(10, abs=0.01)
    assert heard(sound(0.5, "mp3", "mp3") + b"a tag" * 100)[0] == pytest.approx(0.5, abs=0.08)
    refusals = {
        "too_long": sound(11, "flac", "flac"),
        "silent": sound(loudness=20),
        "sound_too_large": sound() + bytes(MAX_SOUND_BYTES),
    }
    assert [reason(sounds.encode, data, may_be_silent=False) for data in refusals.values()] == list(refusals)


def test_nothing_else_is_read_and_a_playlist_opens_nothing(tmp_path):
    (secret := tmp_path / "secret.mp3").write_bytes(sound(kind="mp3", codec="mp3"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        playlist = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{}\n#EXT-X-ENDLIST\n"
        for data in (
            playlist.format(secret).encode(),
            playlist.format(f"http://127.0.0.1:{listener.getsockname()[1]}/a.mp3").encode(),
            f"ffconcat version 1.0\nfile {secret}\n".encode(),
            b'<svg xmlns="http://www.w3.org/2000/svg"/>',
            sound(kind="au", codec="pcm_mulaw"),
            sound(codec="adpcm_ms"),
            *(picture(kind=kind) for kind in ("BMP", "TIFF", "EPS")),
        ):
            assert not pictures.is_picture(data)
            assert reason(sounds.encode, data, may_be_silent=False) == "unsupported"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
