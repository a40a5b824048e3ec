"""Stores pupils' answers, as `Answer` rows. No key is checked, so a pupil who was just erased fails no commit."""

from lobby.core.room.quiz import FirstTry
from lobby.storage.sql.script import Script, timestamp


def record(script: Script, answers: list[FirstTry]) -> None:
    """Runs in the transaction that accepts them, so each is recorded exactly once."""
    script.insert("lobby_answer", [_row(each) for each in answers])


def _row(answer: FirstTry) -> dict[str, object]:
    return {
        "pupil_id": answer.pupil,
        "homework": answer.homework,
        "deck": answer.deck,
        "entry": answer.entry,
        "game": answer.game,
        "right": answer.right,
        "at": timestamp(answer.at),
    }
