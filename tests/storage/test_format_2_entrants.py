"""Format 2 said only why an entrant had gone, and could hold two bans of one name, or of one entrant."""

import json

from lobby.storage.journal import formats
from tests.support.table import Table
from tests.support.tournament import Lesson


def test_each_entrant_gets_a_state_and_each_ban_a_name_of_its_own():
    lesson = Lesson(Table(), 5)
    stored = json.loads(formats.dump(lesson.state))
    for entrant, gone in zip(stored["entrants"].values(), ("kicked", "kicked", "left", "after_the_end"), strict=False):
        entrant["gone"] = gone
    banned = (lesson.entrants[0].player, lesson.entrants[0].player, "never seated")
    stored["bans"] = [{"name": "Pupil 0", "player": player, "browser": "", "account": None} for player in banned]
    opened = formats.rebuild(formats.Stored(lesson.code, 2, json.dumps(stored), []))
    assert [each.state for each in opened.entrants.values()] == ["banned", "removed", "left", "finished", "entered"]
    assert [ban.name for ban in opened.bans] == ["Pupil 0", "Pupil 0 2"]
