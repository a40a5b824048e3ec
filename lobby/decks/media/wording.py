"""Says why a picture, a sound or a deck file was refused, in the user's language."""

from django.utils.translation import gettext, gettext_noop

from lobby.decks.media import limits
from lobby.decks.media.limits import MIB, Reason

_REASONS: dict[Reason, str] = {
    "no_file": gettext_noop("No file was sent, or it is empty."),
    "unsupported": gettext_noop(
        "This kind of file can't be used. A picture can be JPEG, PNG, WebP, GIF or HEIC. "
        "A sound can be MP3, M4A, WAV, FLAC, Ogg or WebM."
    ),
    "damaged": gettext_noop("This file is damaged or incomplete. Save it again, or choose another."),
    "picture_too_large": gettext_noop("This file is too large. A picture can be %(picture_mb)d MB at most."),
    "too_many_pixels": gettext_noop("This picture is too large. It can have %(megapixels)d megapixels at most."),
    "sound_too_large": gettext_noop("This file is too large. A sound can be %(sound_mb)d MB at most."),
    "too_long": gettext_noop("This sound is too long. It can last %(seconds)d seconds at most."),
    "silent": gettext_noop("Nothing can be heard in this recording. Check the microphone, and try again."),
    "too_much_work": gettext_noop("This file takes too much work to read. Save it smaller, and try again."),
    "removed": gettext_noop("This server's administrator removed this file, so it can't be used here."),
    "uploads_off": gettext_noop("This server doesn't take new pictures or sounds."),
    "account_needed": gettext_noop("On this server, only someone with an account can save a deck."),
    "person_full": gettext_noop(
        "You have no room for more pictures or sounds. Those that nothing uses are deleted after a month."
    ),
    "address_full": gettext_noop("Too many pictures and sounds were added from your network."),
    "server_full": gettext_noop("This server has no room for more pictures or sounds."),
    "not_a_deck_file": gettext_noop("This isn't a deck file. Download one from a deck's page."),
    "deck_file_too_large": gettext_noop("This file is too large. A deck file can be %(deck_file_mb)d MB at most."),
    "damaged_deck_file": gettext_noop("This deck file is damaged or incomplete. Download it again."),
    "later_deck_file": gettext_noop("This deck file comes from a later version of Go Fish than this server has."),
    "unfinished_deck_file": gettext_noop("There wasn't time to read all of this deck file. Send it again to go on."),
}


def of_refusal(reason: Reason) -> str:
    return gettext(_REASONS[reason]) % {
        "picture_mb": limits.MAX_PICTURE_BYTES // MIB,
        "megapixels": limits.MAX_PIXELS // 1_000_000,
        "sound_mb": limits.MAX_SOUND_BYTES // MIB,
        "seconds": limits.MAX_SECONDS,
        "deck_file_mb": limits.MAX_DECK_FILE_BYTES // MIB,
    }
