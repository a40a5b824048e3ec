"""Animals and computers are named in a player's language."""

import pytest
from django.conf import settings

from game.rules import MAX_PLAYERS
from lobby.core import given_names
from lobby.protocol.settings import AVATARS
from lobby.protocol.text import clean_nickname


@pytest.mark.parametrize("tag", dict(settings.LANGUAGES))
def test_every_language_has_enough_distinct_names(tag):
    names = [*(given_names.animal(avatar, tag) for avatar in AVATARS), *given_names.computers(tag)]
    assert len(set(map(clean_nickname, names)) & set(names)) == len(names) >= len(AVATARS) + MAX_PLAYERS
    assert (names[0] == "Fox") == (tag == "en")


def test_everyone_at_a_table_sees_the_same_names(table):
    host, guest = table.guest(language="ja", avatar="fox"), table.guest(language="fr", avatar="owl")
    host.must("CreateLobby")
    guest.must({"JoinLobby": host.code})
    host.must({"AddBot": {"level": "easy"}})
    *people, computer = names = [seat["name"] for seat in guest.room["seats"]]
    assert (people, computer in given_names.computers("ja")) == (["キツネ", "Hibou"], True)
    assert [seat["name"] for seat in host.room["seats"]] == names


@pytest.mark.parametrize(("tag", "fox"), [("PT_br", "Raposa"), ("zh-Hans-CN", "狐狸"), ("cy", "Fox"), ("", "Fox")])
def test_a_tag_is_read_by_its_language(tag, fox):
    assert given_names.animal("fox", tag) == fox
