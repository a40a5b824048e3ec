"""What is different about a lesson, which is a tournament for one class. The core knows a class only by its id.

A web process has checked that the sender of a command with a `school_class` teaches that class.
"""

from collections.abc import Collection
from hmac import compare_digest

from msgspec.structs import replace

from lobby.core import messages
from lobby.core.room.state import Person
from lobby.core.state import LobbyState
from lobby.core.tournament.state import Tournament
from lobby.protocol import commands
from lobby.protocol.refusals import Refused
from lobby.protocol.tournament_views import Options

OFFERED_AFTER_USE_MS = 10 * 60_000
"""An unfinished lesson stays open for weeks, but is offered to its class only this long after its teacher has gone."""


def limited(options: Options, school_class: str) -> Options:
    """Pupils' aliases are animal names already, and with that option on, a ban leaves a name as it is."""
    if not school_class:
        return options
    chat = "off" if options.settings.chat == "off" else "phrases"
    return replace(options, animal_names=True, settings=replace(options.settings, chat=chat))


def check_entry(tournament: Tournament, person: Person, command: commands.Command) -> None:
    """Only the organiser is let in without this."""
    if tournament.school_class in ("", person.school_class):
        return
    key = command.key if isinstance(command, commands.WatchWithKey) else ""
    if not compare_digest(key.encode(), tournament.screen_key.encode()):
        raise Refused("not_in_class")


def check_enrolment(tournament: Tournament, person: Person) -> None:
    """A pupil can come by more than one player id, and would have two seats and two names."""
    if tournament.school_class and any(each.person.pupil == person.pupil for each in tournament.entrants.values()):
        raise Refused("already_in_room")


def check_change(tournament: Tournament, command: commands.ConfigureTournament) -> None:
    """A new deck must name the class, so that a web process has copied it there for the answers that it will get."""
    needs_class = command.school_class or (tournament.school_class and commands.deck_in(command))
    if needs_class and command.school_class != tournament.school_class:
        raise Refused("not_teacher")


def attendance(state: LobbyState, code: str) -> messages.Attendance:
    tournament = state.directory.tournaments.get(code)
    if tournament is None or not tournament.school_class:
        return messages.Attendance()
    entrants, connected = tournament.entrants, state.sessions.sockets_by_player
    return messages.Attendance(
        tournament.school_class,
        tournament.screen_key,
        pupils={each.name: each.person.pupil for each in entrants.values()},
        present=[each.person.pupil for id_, each in entrants.items() if each.state == "entered" and id_ in connected],
        banned=[ban.name for ban in tournament.bans],
    )


def under_way(state: LobbyState, classes: Collection[str]) -> dict[str, str]:
    """By class, the code of the latest lesson that its pupils should be offered."""
    lessons = [each for each in state.directory.tournaments.values() if each.school_class in classes]
    latest_last = sorted(lessons, key=lambda each: each.created_at)
    return {each.school_class: each.code for each in latest_last if _is_under_way(state, each)}


def _is_under_way(state: LobbyState, lesson: Tournament) -> bool:
    attended = not state.sessions.sockets_by_player.keys().isdisjoint(lesson.staff)
    return lesson.phase != "finished" and (attended or state.now - lesson.active_at < OFFERED_AFTER_USE_MS)
