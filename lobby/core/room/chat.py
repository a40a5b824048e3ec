"""Handles chat."""

from lobby.core.room import facts
from lobby.core.room.state import Member
from lobby.core.room.transaction import Transaction
from lobby.protocol import commands, text
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import PHRASES

_TYPED_PHRASES = {words.casefold().rstrip("!"): phrase for phrase, words in PHRASES.items()}


def say(tx: Transaction, member: Member, command: commands.Say) -> None:
    mode = tx.room.settings.chat
    if mode == "off":
        raise Refused("chat_off")
    if len(command.text) > text.LONGEST_TYPED:
        raise Refused("message_too_long")
    words = text.clean(command.text)
    phrase = command.phrase
    if mode == "phrases" and phrase is None:
        phrase = _TYPED_PHRASES.get(words.casefold().rstrip("!."))
        if phrase is None:
            raise Refused("phrases_only")
    if phrase:
        words = PHRASES[phrase]
    if not words:
        raise Refused("empty_message")
    if not text.CHAT_LENGTH.allows(words):
        raise Refused("message_too_long")
    tx.record(facts.Spoke(member.name, words, phrase))
