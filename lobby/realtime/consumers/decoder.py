"""Turns one socket's text into inputs for the worker. The first message picks the dialect."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from lobby import clock
from lobby.classes import assignments, lessons
from lobby.core import given_names, messages
from lobby.core.messages import Input, Socket
from lobby.decks import saved
from lobby.people.identity import AuthenticationFailed, identify
from lobby.people.tokens import Token
from lobby.protocol import commands, framing, resumable
from lobby.protocol.classic import codec as classic
from lobby.protocol.framing import Malformed
from lobby.protocol.refusals import Close
from lobby.protocol.text import clean_nickname
from lobby.storage.journal.batch import StoreFailed
from lobby.storage.sql.database_thread import DatabaseThread, socket_database
from lobby.storage.sql.limits import LimitReached

HELLO_FIRST = framing.error("must send Hello first")
UNSUPPORTED_VERSION = framing.error("unsupported version")
RATE_LIMITED = framing.error("rate limited")

_homework_database = DatabaseThread()
"""Choosing a pupil's words takes several queries, and a school that starts at once mustn't hold up others' `Hello`s."""


class Decoder:
    __slots__ = ("_account", "_address", "_pupil", "_socket", "credential", "dialect")

    def __init__(self, socket: Socket, address: str) -> None:
        self.dialect: Literal["classic", "resumable"] | None = None
        self.credential: Token | None = None
        """None for a token that can't be revoked."""
        self._socket = socket
        self._address = address
        self._account: int | None = None
        self._pupil = 0

    async def read(self, text: str) -> Input | str:
        """What to pass to the worker, or a frame to answer with at once. Raises `AuthenticationFailed`."""
        try:
            name, payload = framing.parse(text)
            if self.dialect == "resumable" or (self.dialect is None and name in ("Hello", "Ping", "Command")):
                return await self._read_resumable(name, payload)
            return self._read_classic(name, payload)
        except (Malformed, RecursionError):  # A ping's JSON can be too deeply nested to encode again.
            return self._reply_in_order(framing.INVALID_MESSAGE)

    def reject_over_rate(self, text: str) -> Input | str:
        """As `read`, for a frame that is over the rate."""
        try:
            message = resumable.decode(*framing.parse(text))
        except Malformed:
            message = None
        if self.dialect == "resumable" and isinstance(message, resumable.CommandFrame | resumable.Rejected):
            return messages.Decline(self._socket, message.id, "rate_limited")
        return self._reply_in_order(RATE_LIMITED)

    def _read_classic(self, name: str, payload: object) -> Input | str:
        message = classic.decode(name, payload)
        if not isinstance(message, classic.Identity):
            return messages.Request(self._socket, message) if self.dialect else classic.IDENTITY_FIRST
        if self.dialect:
            return self._reply_in_order(classic.ALREADY_IDENTIFIED)
        self.dialect = "classic"
        return messages.Identify(self._socket, self._address)

    async def _read_resumable(self, name: str, payload: object) -> Input | str:
        match message := resumable.decode(name, payload):
            case resumable.Ping(echo):
                return resumable.encode(resumable.Pong(echo, clock.now()))
            case resumable.Hello():
                return await self._read_hello(message)
            case _ if self.dialect is None:
                return HELLO_FIRST
            case resumable.CommandFrame(command_id, commands.TournamentOptions() as options) if options.school_class:
                return await self._for_a_lesson(command_id, options)
            case resumable.CommandFrame(_, commands.PlayHomework(homework)) if self._pupil:
                return await self._with_homework(message, homework)
            case resumable.CommandFrame(_, commands.Practise(seat)) if seat:
                return await self._with_player(message, seat)
            case resumable.CommandFrame(command_id, command):
                if isinstance(link := commands.deck_in(command), str):
                    return await self._with_saved_deck(message, link)
                return messages.Request(self._socket, command, command_id)
            case resumable.Rejected(command_id, code):
                return messages.Decline(self._socket, command_id, code)

    async def _with_saved_deck(self, frame: resumable.CommandFrame, link: str) -> Input:
        """The worker does no reading of its own, so it is sent the deck in place of its link."""
        try:
            deck = await socket_database.read(partial(saved.find, link))
        except StoreFailed:
            return messages.Decline(self._socket, frame.id, "server_error")
        return messages.Request(self._socket, commands.with_deck(frame.body, deck) if deck else frame.body, frame.id)

    async def _for_a_lesson(
        self, command_id: str, options: commands.CreateTournament | commands.ConfigureTournament
    ) -> Input:
        try:
            command = await socket_database.read(partial(lessons.prepare, options, self._account))
        except StoreFailed:
            return messages.Decline(self._socket, command_id, "server_error")
        except LimitReached:
            return messages.Decline(self._socket, command_id, "server_full")
        if command is None:
            return messages.Decline(self._socket, command_id, "not_teacher")
        return messages.Request(self._socket, command, command_id)

    async def _with_homework(self, frame: resumable.CommandFrame, homework: str) -> Input:
        try:
            assignment = await _homework_database.read(partial(assignments.next_game, self._pupil, homework))
        except StoreFailed:  # Usually the queue was too long. This refusal isn't kept, so a retry can succeed.
            return messages.Decline(self._socket, frame.id, "server_full")
        return messages.Request(self._socket, frame.body, frame.id, assignment)

    async def _with_player(self, frame: resumable.CommandFrame, token: str) -> Input:
        try:
            who = await identify(resumable.Hello(resumable.VERSION, token=token))
        except AuthenticationFailed as failure:
            ended = failure.code == Close.CREDENTIAL_REVOKED
            return messages.Decline(self._socket, frame.id, "nothing_to_practise" if ended else "server_error")
        return messages.Request(self._socket, frame.body, frame.id, who.person.player)

    async def _read_hello(self, hello: resumable.Hello) -> Input | str:
        if self.dialect:
            return self._reply_in_order(classic.ALREADY_IDENTIFIED)
        if hello.version != resumable.VERSION:
            return UNSUPPORTED_VERSION
        who = await identify(hello)
        self.dialect, self.credential = "resumable", who.token if who.token.kind else None
        self._account, self._pupil = who.person.account, who.person.pupil
        nickname = who.name or clean_nickname(hello.nickname or "")
        language = given_names.language_for(hello.language or "")
        person = replace(who.person, device=who.person.device or hello.browser or "", language=language)
        return messages.Greet(self._socket, self._address, person, who.token.signed(), nickname, hello.after)

    def _reply_in_order(self, text: str) -> Input | str:
        """Classic replies carry no id, so an error goes by way of the worker, to keep its place among them."""
        return messages.Echo(self._socket, text) if self.dialect else text
