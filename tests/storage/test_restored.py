"""The rooms of a restored backup, whose server may have gone on to reveal their decks."""

from django.contrib.auth.models import User

from lobby.models import Account, FinishedGame, Person
from lobby.people import results
from lobby.storage.after_restore import mark_running_games
from tests.support.table import Table


def test_a_running_game_plays_on_marked_and_counts_in_no_record(store):
    table = Table(store=store)
    ana, ben = table.game(rules="little")
    mark_running_games()
    table.restart()
    ana.connect(), ben.connect()
    assert ana.game["restored"]
    table.play_out(ana, ben)
    assert ana.game["result"]["winners"]
    assert [seat["wins"] for seat in ana.room["seats"]] == [0, 0]

    ben.must("PlayAgain"), ana.must("StartGame")
    assert not ana.game["restored"]
    table.play_out(ana, ben)
    account = Account.objects.create(
        user=User.objects.create(username="player:ana"), name="Ana", person=Person.objects.create()
    )
    for game in FinishedGame.objects.all():
        game.players.filter(name="Ana").update(account=account)
    assert (account.results.count(), sum(tally.games for tally in results.own(account.person))) == (2, 1)
