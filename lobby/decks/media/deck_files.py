"""A deck as one file: a zip of `gofish-deck.json`, and of `media/ID` for each of its pictures and sounds."""

import re
from io import BytesIO
from time import monotonic
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
from msgspec.structs import replace

from lobby.decks import child_process
from lobby.decks.media import in_decks, store, unpacker
from lobby.decks.media.limits import MAX_DECK_FILE_BYTES, MIB, Refused
from lobby.models import Media, MediaContent
from lobby.protocol import decks
from lobby.protocol.decks import WordDeck

EXTENSION = "gofish"
"""Not zip, which Safari unpacks as it downloads."""
FORMAT = 1
MANIFEST = "gofish-deck.json"
MAX_MANIFEST_BYTES = 2 * MIB
ENCODED_AT_ONCE = 16
"""Starting the encoder takes longer than a small picture, and these are stored in one transaction."""
MAX_SECONDS = 300
"""What was stored by then is found again at once, so a second try goes on from there."""
_DIGEST = re.compile("[0-9a-f]{32}")


class _Version(msgspec.Struct):
    format: int


class _Manifest(_Version):
    deck: WordDeck
    sources: dict[str, str] = {}
    """The digest of what each file was made from. A deck that comes back to its first server finds its originals."""


def write(deck: WordDeck) -> bytes:
    named, sources = in_decks.ids(deck), {}
    with ZipFile(file := BytesIO(), "w") as archive:
        for some in store.in_batches(named):
            stored = MediaContent.objects.filter(pk__in=some).order_by("pk")
            for media_id, source, data in stored.values_list("pk", "media__source", "data"):
                sources[media_id] = source
                archive.writestr(ZipInfo(f"media/{media_id}"), data)
        deck = in_decks.replaced(replace(deck, id=""), dict.fromkeys(named - sources.keys(), ""))
        archive.writestr(ZipInfo(MANIFEST), msgspec.json.encode(_Manifest(FORMAT, deck, sources)), ZIP_DEFLATED)
    return file.getvalue()


def is_one(data: bytes) -> bool:
    return data.startswith(b"PK") and MANIFEST.encode() in data


class DeckFile:
    """One that has been opened and checked. Raises `Refused`."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_DECK_FILE_BYTES:
            raise Refused("deck_file_too_large")
        if not is_one(data):  # One that was cut short has lost its manifest, which comes last.
            raise Refused("damaged_deck_file" if data.startswith(b"media/", 30) else "not_a_deck_file")
        members = _unpack(data)
        manifest = _read_manifest(members.get(MANIFEST, b""))
        self.deck, self._sources = _checked(manifest.deck), manifest.sources
        self._files = {each: members.get(f"media/{each}", b"") for each in sorted(in_decks.ids(self.deck))}
        if not all(self._files.values()):
            raise Refused("damaged_deck_file")

    def store_media(self, uploader: store.Uploader) -> WordDeck:
        """Returns the deck, unsaved, with this server's ids. What this server already has isn't encoded again."""
        deadline, here = monotonic() + MAX_SECONDS, self._already_here()
        for some in store.in_batches(self._files.keys() - here.keys(), ENCODED_AT_ONCE):
            if monotonic() > deadline:
                raise Refused("unfinished_deck_file")
            try:
                added = store.add_new([self._files[each] for each in some], uploader, may_be_silent=True)
            except Refused as refusal:
                if refusal.reason in ("uploads_off", "person_full", "address_full", "server_full"):
                    raise
                raise Refused("damaged_deck_file") from None
            here.update(zip(some, added, strict=True))
        if any(_extension(named) != _extension(media.id) for named, media in here.items()):
            raise Refused("damaged_deck_file")
        return in_decks.replaced(self.deck, {named: "" if media.removed else media.id for named, media in here.items()})

    def _already_here(self) -> dict[str, Media]:
        """A file's name and source are only claims. Neither is stored, or it could mislead a later import."""
        digests = {named: store.digest(data) for named, data in self._files.items()}
        sources = {named: each for named, each in self._sources.items() if named in digests and _DIGEST.fullmatch(each)}
        known = store.known({*digests.values(), *sources.values()})
        found = {named: known.get(digest) or known.get(sources.get(named, "")) for named, digest in digests.items()}
        return {named: media for named, media in found.items() if media}


def _extension(media_id: str) -> str:
    return media_id.rpartition(".")[2]


def _unpack(data: bytes) -> dict[str, bytes]:
    try:
        return msgspec.msgpack.decode(child_process.run(unpacker.__name__, data), type=dict[str, bytes])
    except child_process.Failed as failure:
        too_large = isinstance(failure, child_process.OverLimit)
        raise Refused("deck_file_too_large" if too_large else "damaged_deck_file") from None


def _read_manifest(text: bytes) -> _Manifest:
    if len(text) > MAX_MANIFEST_BYTES:
        raise Refused("damaged_deck_file")
    try:
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise Refused("later_deck_file")
        return msgspec.json.decode(text, type=_Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refused("damaged_deck_file") from None


def _checked(deck: WordDeck) -> WordDeck:
    """Its cells are counted first, since each is slow to clean."""
    most = decks.ENTRY_COUNTS[-1]
    for rows in (deck.entries, [entry.cells for entry in deck.details]):
        if len(rows) > most or any(len(row) > max(decks.KINDS) for row in rows):
            raise Refused("damaged_deck_file")
    if decks.problems(deck := decks.cleaned(replace(deck, id=""))):
        raise Refused("damaged_deck_file")
    return deck.typed().on_the_wire()
