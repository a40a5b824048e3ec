"""Adds pictures and sounds to the database, within the limits on a person, an address and the server."""

import hashlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Q, Sum
from django.db.models.functions import Greatest
from django.utils import timezone

from lobby.decks import child_process
from lobby.decks.media import encoder
from lobby.decks.media.limits import MAX_PICTURE_BYTES, MIB, Reason, Refused
from lobby.models import Media, MediaContent, Person

LEAST_BYTES = 4096
"""What the smallest file counts as, since its rows take room too."""


class Uploader(NamedTuple):
    """The operator, at the command line, has neither."""

    person: Person | None = None
    address: str = ""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def add(data: bytes, uploader: Uploader) -> Media:
    """Raises `Refused`. A file that is here already takes no more room, so no limit on room applies to it."""
    _check_uploads_are_on(uploader)
    if not data or len(data) > MAX_PICTURE_BYTES:
        raise Refused("picture_too_large" if data else "no_file")
    source = digest(data)
    media = known([source]).get(source) or add_new([data], uploader)[0]
    if media.removed:
        raise Refused("removed")
    return media


def known(digests: Collection[str]) -> dict[str, Media]:
    """What is, or was made from, the file with each of these digests. It is noted as used."""
    found: dict[str, Media] = {}
    for some in in_batches(digests):
        ids = [f"{each}.{extension}" for each in some for extension in ("webp", "mp3")]
        matching = Media.objects.filter(Q(pk__in=ids) | Q(source__in=some))
        note_used(list(matching.values_list("pk", flat=True)))
        for media in matching.order_by("removed", "-created_at"):  # The last wins.
            found[media.source] = found[media.id.partition(".")[0]] = media
    return found


def note_used(ids: Collection[str]) -> None:
    """They then stay for another month. It writes at most once a day for each."""
    today = timezone.localdate()
    if (earlier := Media.objects.filter(pk__in=ids, used_on__lt=today)).exists():
        earlier.update(used_on=today)


def in_batches(ids: Collection[str], size: int = 200) -> list[list[str]]:
    ordered = sorted(ids)
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def add_new(files: Sequence[bytes], uploader: Uploader, *, may_be_silent: bool = False) -> list[Media]:
    """One for each file, which may turn out to be a removed one. Raises `Refused`, and then stores none."""
    _check_uploads_are_on(uploader)
    _check_room(uploader, LEAST_BYTES)
    encoded = _encode(encoder.Request(list(files), may_be_silent))
    _check_room(uploader, sum(max(LEAST_BYTES, len(each.data)) for each in encoded))
    return _save(encoded, list(map(digest, files)), uploader)


def read(media_id: str) -> bytes | None:
    data = MediaContent.objects.filter(pk=media_id).values_list("data", flat=True).first()
    return None if data is None else bytes(data)


def _encode(request: encoder.Request) -> list[encoder.Encoded]:
    try:
        output = child_process.run(encoder.__name__, msgspec.msgpack.encode(request))
    except child_process.Failed as failure:
        raise Refused("too_much_work" if isinstance(failure, child_process.OverLimit) else "damaged") from None
    results = msgspec.msgpack.decode(output, type=list[encoder.Result])
    for result in results:
        if isinstance(result, str):
            raise Refused(result)
    return [result for result in results if isinstance(result, encoder.Encoded)]


@transaction.atomic
def _save(encoded: list[encoder.Encoded], sources: list[str], uploader: Uploader) -> list[Media]:
    # The lock keeps them from being deleted before these are linked to them. They may have been, during the decoding.
    person = uploader.person and Person.objects.select_for_update().filter(pk=uploader.person.pk).first()
    shared = {"uploader": person, "address": uploader.address, "used_on": timezone.localdate()}
    ids = [f"{digest(each.data)}.{each.extension}" for each in encoded]
    rows = list(zip(ids, sources, (each.data for each in encoded), strict=True))
    note_used(ids)
    new = (Media(id=key, source=source, size=len(data), **shared) for key, source, data in rows)
    Media.objects.bulk_create(new, ignore_conflicts=True)
    stored = Media.objects.select_for_update().in_bulk(ids)
    contents = (MediaContent(media_id=key, data=data) for key, _, data in rows if not stored[key].removed)
    MediaContent.objects.bulk_create(contents, ignore_conflicts=True)
    return [stored[key] for key in ids]


def _check_uploads_are_on(uploader: Uploader) -> None:
    if uploader.address and not settings.CONFIG.uploads:
        raise Refused("uploads_off")


def _check_room(uploader: Uploader, more_bytes: int) -> None:
    """Outside any transaction, since moves would wait for the sums. Uploads that arrive together can go a little over.

    Removed files go on counting, so that removing them doesn't make room for more of the same.
    """
    config = settings.CONFIG
    limits: list[tuple[Q, float, Reason]] = [(Q(removed=False), config.max_media_mb, "server_full")]
    if uploader.person:
        limits.append((Q(uploader=uploader.person), config.max_media_mb_per_person, "person_full"))
    if uploader.address and settings.GOFISH_POLICY.address_limits:
        limits.append((Q(address=uploader.address), config.max_media_mb_per_address, "address_full"))
    for theirs, most, reason in limits:
        used = Media.objects.filter(theirs).aggregate(bytes=Sum(Greatest("size", LEAST_BYTES), default=0))["bytes"]
        if used + more_bytes > most * MIB:
            raise Refused(reason)
