"""Adds up the quizzes at a tournament's tables: for each entrant, and by word for the organiser."""

from game.cards import RANKS
from lobby.core.room.state import Match, PlayerId
from lobby.core.tournament.state import Tournament, WordTally
from lobby.protocol.decks import Entry
from lobby.protocol.tournament_views import WordResult


def tallies_of(match: Match) -> list[WordTally]:
    cards = {match.contestants[seat].player: card for seat, card in match.scorecards.items()}
    return [
        WordTally(entry, asked, {player: card.missed[rank] for player, card in cards.items() if rank in card.missed})
        for rank, entry in zip(RANKS, match.word_deck.entries if match.word_deck else (), strict=False)
        if (asked := sum(card.asked.get(rank, 0) for card in cards.values()))
    ]


def missed_by(tournament: Tournament, player: PlayerId) -> list[Entry]:
    return [tally.entry for tally in tournament.tallies if player in tally.missed]


def most_missed_first(tournament: Tournament) -> list[WordResult]:
    results = [
        WordResult(each.entry[0], each.entry[1], each.asked, sum(each.missed.values()), len(each.missed))
        for each in tournament.tallies
    ]
    return sorted(results, key=lambda result: (-result.missed, result.asked, result.word))
