"""Says why a picture, a sound or a deck file was refused, in the user's language."""

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from lobby.decks.media import limits
from lobby.decks.media.limits import MIB, Reason

_REASONS: dict[Reason, StrOrPromise] = {
    "no_file": gettext_lazy("No file was sent, or it is empty."),
    "unsupported": gettext_lazy(
        "This kind of file can't be used. A picture can be JPEG, PNG, WebP, GIF or HEIC. "
        "A sound can be MP3, M4A, WAV, FLAC, Ogg or WebM."
    ),
    "damaged": gettext_lazy("This file is damaged or incomplete. Save it again, or choose another."),
    "picture_too_large": gettext_lazy("This file is too large. A picture can be %(picture_mb)d MB at most."),
    "too_many_pixels": gettext_lazy("This picture is too large. It can have %(megapixels)d megapixels at most."),
    "sound_too_large": gettext_lazy("This file is too large. A sound can be %(sound_mb)d MB at most."),
    "too_long": gettext_lazy("This sound is too long. It can last %(seconds)d seconds at most."),
    "silent": gettext_lazy("Nothing can be heard in this recording. Check the microphone, and try again."),
    "too_much_work": gettext_lazy("This file takes too much work to read. Save it smaller, and try again."),
    "removed": gettext_lazy("This server's administrator removed this file, so it can't be used here."),
    "uploads_off": gettext_lazy("This server doesn't take new pictures or sounds."),
    "account_needed": gettext_lazy("On this server, only someone with an account can save a deck."),
    "person_full": gettext_lazy(
        "You have no room for more pictures or sounds. Those that nothing uses are deleted after a month."
    ),
    "address_full": gettext_lazy("Too many pictures and sounds were added from your network."),
    "server_full": gettext_lazy("This server has no room for more pictures or sounds."),
    "not_a_deck_file": gettext_lazy("This isn't a deck file. Download one from a deck's page."),
    "deck_file_too_large": gettext_lazy("This file is too large. A deck file can be %(deck_file_mb)d MB at most."),
    "damaged_deck_file": gettext_lazy("This deck file is damaged or incomplete. Download it again."),
    "later_deck_file": gettext_lazy("This deck file comes from a later version of Go Fish than this server has."),
    "unfinished_deck_file": gettext_lazy("There wasn't time to read all of this deck file. Send it again to go on."),
}


def of_refusal(reason: Reason) -> str:
    return str(_REASONS[reason]) % {
        "picture_mb": limits.MAX_PICTURE_BYTES // MIB,
        "megapixels": limits.MAX_PIXELS // 1_000_000,
        "sound_mb": limits.MAX_SOUND_BYTES // MIB,
        "seconds": limits.MAX_SECONDS,
        "deck_file_mb": limits.MAX_DECK_FILE_BYTES // MIB,
    }
