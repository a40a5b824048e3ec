"""Re-encodes a sound as mono MP3, which every browser plays. Only `encoder` may call this, in its own process."""

from array import array
from collections.abc import Iterator
from io import BytesIO

import av
from av.container import InputContainer
from av.stream import Disposition

from lobby.decks.media.limits import MAX_SECONDS, MAX_SOUND_BYTES, Refused

RATE = 32_000
BITS_A_SECOND = 48_000
SPARE_SECONDS = 0.5
"""A recorder that is stopped after ten seconds runs a little over. This much is cut off, and not refused."""
QUIETEST_PEAK = 100
"""Of 32,767, so -50 dB. A muted microphone gives less, and a whisper more."""
_BAD_PACKETS = 2
"""A tag at the end of a file can pass for one."""
_ONLY = {
    # Other demuxers, such as those of playlists, open the files and URLs that their input names.
    "format_whitelist": "mp3,wav,flac,ogg,matroska,mov,aac",
    "protocol_whitelist": "none",
    "codec_whitelist": "mp3float,aac,alac,flac,opus,vorbis,"
    "pcm_u8,pcm_s16le,pcm_s24le,pcm_s32le,pcm_f32le,pcm_f64le,pcm_alaw,pcm_mulaw",
}


def encode(data: bytes, *, may_be_silent: bool) -> bytes:
    samples = _samples(data)
    if not may_be_silent and max(max(samples), -min(samples)) < QUIETEST_PEAK:
        raise Refused("silent")
    frame = av.AudioFrame("s16", "mono", len(samples))
    frame.sample_rate = RATE
    frame.planes[0].update(samples.tobytes())
    with av.open(encoded := BytesIO(), "w", "mp3", options={"id3v2_version": "0", "fflags": "+bitexact"}) as output:
        stream = output.add_stream("mp3", RATE, layout="mono", bit_rate=BITS_A_SECOND)
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return encoded.getvalue()


def _samples(data: bytes) -> "array[int]":
    """Its length is found by decoding: a header can lie, and that of a browser's recording has none."""
    try:
        container = av.open(BytesIO(data), "r", container_options=_ONLY, metadata_errors="ignore")
    except av.FFmpegError:
        raise Refused("unsupported") from None
    with container:
        is_video = any(Disposition.attached_pic not in each.disposition for each in container.streams.video)
        codec = container.streams.audio[0].codec_context if container.streams.audio else None
        if is_video or codec is None or codec.name not in _ONLY["codec_whitelist"].split(","):
            raise Refused("unsupported")
        samples = array("h")
        for frame in _mono_frames(container):
            samples.frombytes(bytes(frame.planes[0])[: frame.samples * samples.itemsize])
            if len(samples) > (MAX_SECONDS + SPARE_SECONDS) * RATE:
                raise Refused("too_long")
    if len(data) > MAX_SOUND_BYTES:  # Only now, since most such files are too long, which is more use to know.
        raise Refused("sound_too_large")
    if not samples:
        raise Refused("damaged")
    return samples[: MAX_SECONDS * RATE]


def _mono_frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    resampler, bad_packets = av.AudioResampler("s16", "mono", RATE), 0
    for packet in container.demux(container.streams.audio[0]):
        try:
            frames = packet.decode()
        except av.InvalidDataError:
            if (bad_packets := bad_packets + 1) > _BAD_PACKETS:
                raise
            continue
        for frame in frames:
            frame.pts = None
            yield from resampler.resample(frame)
    yield from resampler.resample(None)
