"""A tournament on a hand-wound `Table`."""

from game.record import record_of

QUICK = {"rules": {"ranks": 6}}


class Lesson:
    def __init__(self, table, entrants=8, settings=QUICK, **options):
        self.table = table
        self.organiser = table.guest("Teacher")
        self.organiser.must({"CreateTournament": {"settings": settings, **options}})
        self.code = self.organiser.tournament["code"]
        self.entrants = [self.enter(f"Pupil {number}") for number in range(entrants)]

    def enter(self, name, **person):
        guest = self.table.guest(name, **person)
        guest.must({"JoinLobby": self.code})
        return guest

    @property
    def view(self):
        """The organiser's, once the frame for any change has had time to come."""
        self.table.wait(
            max(0.5, len(self.state.entrants) / 500) if self.code in self.table.state.directory.tournaments else 0
        )
        return self.organiser.tournament

    @property
    def state(self):
        return self.table.state.directory.tournaments[self.code]

    def order(self, *bodies):
        for body in bodies:
            self.organiser.must(body)

    def play_round(self):
        self.order("StartRound")
        self.table.play_out(*self.entrants)

    def restart(self, down_seconds=0):
        self.table.restart(down_seconds)
        for guest in (self.organiser, *self.entrants):
            guest.connect()

    def points(self):
        return {row["name"]: row["points"] for row in self.view["standings"]}


def points_afresh(finished):
    """Each player's, by the rule as it is written, from the records of stored games."""
    points = {}
    for match in (each.match for each in finished if each.match.game.ending != "abandoned"):
        result = record_of(match.game, match.names).result
        books, left = list(map(len, result.books)), result.leavers
        for seat, contestant in enumerate(match.contestants):
            others = [other for other in range(len(books)) if other != seat]
            below = sum(other in left or books[other] < books[seat] for other in others)
            level = sum(other not in left and books[other] == books[seat] for other in others)
            if contestant.player:
                earned = 0 if seat in left else 120 * (below + level / 2) / len(others)
                points[contestant.player] = points.get(contestant.player, 0) + earned
    return points
