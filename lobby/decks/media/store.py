"""Adds pictures and sounds to the database, within the limits on a person, an address and the server."""

import hashlib
from collections.abc import Sequence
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
    media = known(digest(data)) or add_new([data], uploader)[0]
    if media.removed:
        raise Refused("removed")
    return media


def known(file_digest: str) -> Media | None:
    """What is, or was made from, the file with this digest. It is noted as used, so it stays for another month."""
    found = Media.objects.filter(Q(pk__in=[f"{file_digest}.webp", f"{file_digest}.mp3"]) | Q(source=file_digest))
    if any(each.used_on < timezone.localdate() for each in found.all()):
        found.update(used_on=timezone.localdate())
    return found.order_by("-removed", "created_at").first()


def add_new(files: Sequence[bytes], uploader: Uploader, *, may_be_silent: bool = False) -> list[Media]:
    """One for each file, which may turn out to be a removed one. Raises `Refused`, and then stores none."""
    _check_uploads_are_on(uploader)
    _check_room(uploader, LEAST_BYTES)
    encoded = _encode(encoder.Request(list(files), may_be_silent))
    _check_room(uploader, sum(max(LEAST_BYTES, len(each.data)) for each in encoded))
    return [_save(each, digest(source), uploader) for source, each in zip(files, encoded, strict=True)]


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
def _save(encoded: encoder.Encoded, source: str, uploader: Uploader) -> Media:
    # The lock keeps them from being deleted before this is linked to them. They may have been, during the decoding.
    person = uploader.person and Person.objects.select_for_update().filter(pk=uploader.person.pk).first()
    used = {"used_on": timezone.localdate()}
    new = used | {"size": len(encoded.data), "source": source, "uploader": person, "address": uploader.address}
    media, is_new = Media.objects.update_or_create(used, new, id=f"{digest(encoded.data)}.{encoded.extension}")
    if is_new:
        MediaContent.objects.create(media=media, data=encoded.data)
    return media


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
