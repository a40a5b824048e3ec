"""Why a command can be refused, and why a socket can be closed."""

from enum import IntEnum
from typing import Literal, TypeAlias

Code: TypeAlias = Literal[
    "invalid_command",
    "invalid_setting",
    "rate_limited",
    "server_full",
    "too_many_rooms",
    "too_many_kept",
    "server_error",
    # Turned off for the whole server
    "account_needed",
    "listing_off",
    "chat_limited",
    # Getting in
    "room_not_found",
    "room_full",
    "room_locked",
    "too_many_watchers",
    "already_in_room",
    "name_taken",
    "pairs_unsupported",
    "card_asks_unsupported",
    "link_expired",
    "banned",
    "kicked",
    # In the room
    "not_in_room",
    "not_seated",
    "not_leader",
    "not_host",
    "in_game",
    "not_in_game",
    "not_enough_players",
    "not_ready",
    "too_many_seated",
    "avatar_taken",
    "empty_name",
    "name_fixed",
    "pause_unsupported",
    "still_playing",
    "deck_not_found",
    "invalid_deck",
    # Tournaments
    "tournament_full",
    "too_many_on_device",
    "tournament_over",
    "tournament_unsupported",
    "in_tournament",
    "not_teacher",
    "not_in_class",
    # Practice
    "homework_not_found",
    "nothing_to_practise",
    "in_practice",
    # Asking
    "stale_turn",
    "paused",
    "not_your_turn",
    "unknown_player",
    "cannot_target_yourself",
    "wrong_kind_of_ask",
    "rank_not_held",
    "card_held",
    # Chat
    "chat_off",
    "phrases_only",
    "empty_message",
    "message_too_long",
]

RETRYABLE: frozenset[Code] = frozenset({"rate_limited", "server_full", "too_many_rooms"})
"""Not kept as a command's reply, so that a retry under the same id can succeed."""


class Refused(Exception):
    """Raised before a command has changed anything."""

    def __init__(self, code: Code) -> None:
        super().__init__(code)
        self.code: Code = code


class Close(IntEnum):
    """daphne sends no reason text and no standard code but 1000, so each reason has a code of its own."""

    RECONNECT = 4000
    """The server is stopping, or may have missed something."""
    FLOODING = 4001
    FRAME_TOO_LARGE = 4002
    NO_FIRST_MESSAGE = 4003
    NOT_READING = 4004
    TOO_MANY_FROM_ADDRESS = 4005
    CREDENTIAL_REVOKED = 4006
