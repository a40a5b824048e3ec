"""The database's tables."""

from lobby.models.archive import Contestant, FinishedGame, Tournament
from lobby.models.classes import Answer, ClassDeck, Homework, Lesson, Pupil, SchoolClass, WaitingDevice
from lobby.models.decks import SavedDeck
from lobby.models.journal import JournalEntry, Lease, OpenRoom, ReplyBatch, SetAsideRoom
from lobby.models.media import Media, MediaContent
from lobby.models.people import Account, ApiKey, Device, Hold, Login, Pairing, Person, Player, SignUp, unused_id

__all__ = [
    "Account",
    "Answer",
    "ApiKey",
    "ClassDeck",
    "Contestant",
    "Device",
    "FinishedGame",
    "Hold",
    "Homework",
    "JournalEntry",
    "Lease",
    "Lesson",
    "Login",
    "Media",
    "MediaContent",
    "OpenRoom",
    "Pairing",
    "Person",
    "Player",
    "Pupil",
    "ReplyBatch",
    "SavedDeck",
    "SchoolClass",
    "SetAsideRoom",
    "SignUp",
    "Tournament",
    "WaitingDevice",
    "unused_id",
]
