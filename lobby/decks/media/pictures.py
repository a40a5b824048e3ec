"""Re-encodes a picture as a small, upright WebP in sRGB. Only `encoder` may call this, in its own process."""

import warnings
from contextlib import suppress
from io import BytesIO

import pi_heif
from PIL import Image, ImageCms, ImageOps

from lobby.decks.media.limits import MAX_PIXELS, MAX_STORED_BYTES, Refused

SIDE = 640
"""About 250 dots an inch on a printed card."""
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")
_ATTEMPTS = ((SIDE, 80), (SIDE, 60), (512, 60), (384, 60), (256, 60), (128, 60))
"""The longest side and the quality, until the file is small enough. Even noise fits at the last."""

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
Image.MAX_IMAGE_PIXELS = MAX_PIXELS


def is_picture(data: bytes) -> bool:
    """By its first bytes alone, so that a damaged one is called damaged."""
    Image.init()
    return any(accepts(data[:16]) for name in _FORMATS if (accepts := Image.OPEN[name][1]))


def encode(data: bytes) -> bytes:
    """Of an animation, the first frame."""
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture: Image.Image = Image.open(BytesIO(data), formats=_FORMATS)
        profile = picture.info.get("icc_profile")
        picture = _in_a_plain_mode(picture)
        picture.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
        picture.load()
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused("too_many_pixels") from None
    with suppress(Exception):  # Damaged EXIF fails in many ways, and browsers show such a picture all the same.
        ImageOps.exif_transpose(picture, in_place=True)
    picture = _in_srgb(picture, profile)
    picture.info = {}
    for side, quality in _ATTEMPTS:
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
        picture.save(encoded := BytesIO(), "WEBP", quality=quality)
        if encoded.tell() <= MAX_STORED_BYTES:
            break
    return encoded.getvalue()


def _in_a_plain_mode(picture: Image.Image) -> Image.Image:
    """One that can be resized smoothly. A JPEG is in one already, and stays unread so that it can be read smaller."""
    if picture.mode.startswith("I"):  # Grey of 16 bits, which `convert` would clip and not scale.
        wide, clear = picture.convert("I"), picture.info.get("transparency")
        grey = wide.point([level >> 8 for level in range(2**16)], "L")
        grey.putalpha(wide.point([255 * (level != clear) for level in range(2**16)], "L"))
        return grey
    if picture.mode in ("RGB", "RGBA", "L", "LA", "CMYK") and "transparency" not in picture.info:
        return picture
    return picture.convert("LA" if picture.mode in ("1", "L") else "RGBA")


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Without its profile, a phone's photo would look dull, and one made for print garish."""
    colours = picture.convert(picture.mode.removesuffix("A"))
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):  # It is damaged, or for another mode.
            own, srgb = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, own, srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if picture.mode.endswith("A"):
        colours.putalpha(picture.getchannel("A"))
    return colours
