"""`python -m tuning --help`"""

import argparse
from functools import partial
from pathlib import Path

import msgspec

from game.arena import Share
from game.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS, Rules
from tuning import curriculum, pool
from tuning.measure import measure
from tuning.train import train

HOUSE_RULES = {
    "standard": Rules(),
    "classic": PRESETS["classic"],
    "refill=7": Rules(refill=7),
    "ranks=6": Rules(ranks=6),
    "ends=first_out": Rules(ends="first_out"),
    "after_miss=asked": Rules(after_miss="asked"),
    "pond=false": Rules(pond=False),
}


def train_network(given: argparse.Namespace) -> None:
    start = pool.load(given.start) if given.start else None
    save(train(curriculum.TABLES[given.tables], given.batches, given.seed, start, given.more_medium), given.out)


def save(network: pool.Network, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.json.encode(network).replace(b"],", b"],\n") + b"\n")  # A line for each hidden unit.


def measure_pool(given: argparse.Namespace) -> None:
    row("Opponent", *(f"{players} players" for players in given.players))
    for name in given.against:
        play = partial(measure, given.bot, bot(name), Rules(), games=given.games, seed=given.seed)
        row(name, *(percent(play(players)) for players in given.players))


def measure_rules(given: argparse.Namespace) -> None:
    row("Rules", "Players", "hard against medium", "previous_hard against medium", "hard against previous_hard")
    pairs = (pool.hard, pool.medium), (pool.previous_hard, pool.medium), (pool.hard, pool.previous_hard)
    for name, rules in HOUSE_RULES.items():
        for players in given.players:
            row(name, players, *(percent(measure(*pair, rules, players, given.games, given.seed)) for pair in pairs))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def percent(share: Share) -> str:
    return f"{share.mean:.1%} ± {100 * (share.high - share.mean):.1f}"


def bot(name: str) -> pool.Opponent:
    if name in pool.OPPONENTS:
        return pool.OPPONENTS[name]
    if Path(name).is_file():
        return pool.load(Path(name))
    raise argparse.ArgumentTypeError(f"{name!r} is neither a network's file nor one of {', '.join(pool.OPPONENTS)}")


def bot_name(name: str) -> str:
    bot(name)
    return name


def parser() -> argparse.ArgumentParser:
    training, measuring = argparse.ArgumentParser(add_help=False), argparse.ArgumentParser(add_help=False)
    training.add_argument("--out", type=Path, required=True, help="the JSON file to write")
    training.add_argument("--batches", type=int, default=1000)
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    measuring.add_argument("--players", nargs="+", default=[2, 4], type=int, choices=sizes)
    measuring.add_argument("--games", type=int, default=10_000, help="for each figure")
    for either in (training, measuring):
        either.add_argument("--seed", type=int, default=0)

    top = argparse.ArgumentParser("python -m tuning", description="Trains and measures the hard bot.")
    commands = top.add_subparsers(required=True)

    command = commands.add_parser("train", parents=[training], help="train a network against the pool")
    command.add_argument("tables", choices=curriculum.TABLES)
    command.add_argument("--start", type=Path, help="a network to go on from")
    command.add_argument("--more-medium", type=float, default=0, help="a further share of opponents that are medium")
    command.set_defaults(run=train_network)

    command = commands.add_parser("pool", parents=[measuring], help="a bot's win share against each opponent")
    command.add_argument("--bot", type=bot, default=pool.hard, help="a name from the pool, or a network's file")
    command.add_argument("--against", type=bot_name, nargs="+", default=[*pool.TUNED, *pool.HELD_OUT])
    command.set_defaults(run=measure_pool)

    command = commands.add_parser("rules", parents=[measuring], help="hard and previous_hard under house rules")
    command.set_defaults(run=measure_rules)
    return top


if __name__ == "__main__":
    arguments = parser().parse_args()
    arguments.run(arguments)
