"""Checks a command that makes a lesson or changes its deck, before the worker is sent it."""

from lobby.classes import class_decks, roster
from lobby.decks import saved
from lobby.models import SchoolClass
from lobby.protocol import commands
from lobby.protocol.decks import WordDeck


def prepare(command: commands.TournamentOptions, account: int | None) -> commands.Command | None:
    """None unless this account teaches the command's class. Its deck is copied there, for the answers' words."""
    school_class = SchoolClass.objects.filter(pk=command.school_class, teacher=account or 0).first()
    if school_class is None:
        return None
    roster.note_used(school_class)
    deck = commands.deck_in(command)
    if not isinstance(deck := saved.find(deck) if isinstance(deck, str) else deck, WordDeck):
        return command
    copy = class_decks.copy(school_class, deck)
    return commands.with_deck(command, copy.read_deck() if copy else deck)
