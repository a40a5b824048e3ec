"""A program that unpacks a deck file, since even listing a hostile zip file can take seconds and a gigabyte.

It reads the file, and writes a dict of its members by name, in MessagePack.
"""

import sys
from io import BytesIO
from zipfile import ZipFile

import msgspec

from lobby.decks.child_process import TOO_LARGE
from lobby.decks.media.limits import MAX_DECK_FILE_BYTES

MAX_MEMBERS = 5000
"""A deck of 200 families can have 2,000 pictures and sounds."""


def main() -> None:
    with ZipFile(BytesIO(sys.stdin.buffer.read())) as archive:
        members = archive.infolist()
        if len(members) > MAX_MEMBERS or sum(each.file_size for each in members) > MAX_DECK_FILE_BYTES:
            sys.exit(TOO_LARGE)
        sys.stdout.buffer.write(msgspec.msgpack.encode({each.filename: archive.read(each) for each in members}))


if __name__ == "__main__":
    main()
