"""Pupils with homework on a real server: each has a device that knows them, and plays on a real socket."""

import asyncio
import json
from collections import Counter
from random import Random

from game.cards import RANKS
from tests.support.homework import question
from tests.support.server import gofish
from tests.support.word_decks import ANIMALS, answer_in

CLASS_SIZE = 200


def enrol(settings, names, deck=ANIMALS, earlier_games=0, **homework):
    """For each pupil: their `id`, `code`, `homework`, device's `cookie` and `token`. `settings` are the server's."""
    script = "from tests.support.school import fill; import json, sys; fill(*json.load(sys.stdin))"
    done = gofish("shell", "-v0", "-c", script, stdin=json.dumps([names, deck, earlier_games, homework]), **settings)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def fill(names, deck, earlier_games, homework):
    """Runs in a process that has the server's settings."""
    from django.db import transaction
    from django.http import HttpResponse
    from django.utils import timezone

    from lobby.models import Answer, Device
    from lobby.people import devices, tokens
    from tests.support import classes

    enrolled, rng, now = [], Random(1), timezone.now()
    with transaction.atomic():
        saved = classes.save_deck(deck)
        entries = saved.read_deck().typed().entries
        for start in range(0, len(names), CLASS_SIZE):
            school_class, pupils = classes.make_class(names[start : start + CLASS_SIZE], f"Class {saved.id} {start}")
            work = classes.set_homework(school_class, saved, **homework)
            for pupil in pupils:
                Answer.objects.bulk_create(
                    Answer(pupil=pupil, deck=saved.id, entry=entry.id, game=game, right=rng.random() < 0.8, at=now)
                    for game in map(str, range(earlier_games))
                    for entry in rng.sample(entries, 8)
                )
                device = Device.objects.create(pk=devices.new_id(), seen_on=now.date())
                hold = devices.hold(device, pupil.person)
                token = tokens.Token("hold", hold.pk, tokens.practice_player(pupil.pk), pupil.pk, device.pk).signed()
                devices.set_cookie(response := HttpResponse(), device.pk)
                cookie = f"{devices.COOKIE}={response.cookies[devices.COOKIE].coded_value}"
                known = {"id": pupil.pk, "code": pupil.code, "homework": work.id}
                enrolled.append(known | {"cookie": cookie, "token": token})
    print(json.dumps(enrolled))


async def finish_the_game(player, tally=None, missing=lambda: False, thinking=lambda: 0):
    """Plays it and its closing questions. Counts the first tries by their word and whether they were right."""
    tally = Counter() if tally is None else tally
    while True:
        await player.until(lambda: player.game["legal"]["ranks"] or player.game["result"])
        room, game = player.room, player.game
        if game["result"] and not room["practice"]["questions"]:
            return tally
        rank = (room["practice"]["questions"] or game["legal"]["ranks"])[0]
        missed = missing()
        for text in ["no idea"] * missed + [None]:
            await asyncio.sleep(thinking())
            await player.do(question(room, text) if game["result"] else answer_in(game, text))
        tally[game["word_deck"]["entries"][RANKS.index(rank)][0], not missed] += 1
