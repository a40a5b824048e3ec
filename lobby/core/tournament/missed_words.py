"""Adds up the quizzes at a tournament's tables: for each entrant, and by word for the organiser."""

from game.cards import RANKS
from lobby.core.room.state import Match, PlayerId
from lobby.core.tournament.state import Tournament, WordTally
from lobby.protocol.tournament_views import MissedWord, WordResult


def tallies_of(match: Match) -> list[WordTally]:
    if (deck := match.word_deck) is None:
        return []
    cards = {match.contestants[seat].player: card for seat, card in match.scorecards.items()}
    return [
        WordTally(
            entry,
            asked,
            {player: card.missed[rank] for player, card in cards.items() if rank in card.missed},
            deck.languages,
        )
        for rank, entry in zip(RANKS, deck.entries, strict=False)
        if (asked := sum(card.asked.get(rank, 0) for card in cards.values()))
    ]


def tallies_missed_by(tournament: Tournament, players: list[PlayerId]) -> list[WordTally]:
    return [tally for tally in tournament.tallies if not tally.missed.keys().isdisjoint(players)]


def missed_by(tournament: Tournament, players: list[PlayerId]) -> list[MissedWord]:
    tallies = tallies_missed_by(tournament, players)
    return [MissedWord(tally.entry.words, tally.languages, tally.entry.cells) for tally in tallies]


def most_missed_first(tournament: Tournament) -> list[WordResult]:
    results = []
    for each in tournament.tallies:
        players = set(map(tournament.holder, each.missed))
        word, answer = each.entry.words
        results.append(WordResult(word, answer, each.asked, sum(each.missed.values()), len(players)))
    return sorted(results, key=lambda result: (-result.missed, result.asked, result.word))
