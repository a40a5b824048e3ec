"""The program that a competitor runs in. It answers the league's requests until the league closes the pipe."""

import inspect
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, BinaryIO, NoReturn

import msgspec

from game.view import Seen
from lobby.clients.errors import StrategyError
from lobby.clients.league.messages import Chose, Decide, Failure, Load, Loaded, Reply, Running
from lobby.clients.strategies import Source, Strategy, import_strategy, legal_ask

REPORT_SECONDS = 0.05
LONGEST_REASON = 400

_default_seeds = random.Random()
"""Apart from the shared generator, since a library such as `tempfile` draws one only the first time that it is used."""


class Player:
    """A competitor's code, and where in that code it is."""

    def __init__(self) -> None:
        self._our_packages = {name.partition(".")[0] for name in sys.modules}
        self._rng = random.Random()
        self._history: tuple[Seen, ...] = ()
        self._source: Source | None = None
        self._strategy: Strategy
        self._file = ""
        self._code: CodeType | None = None

    def load(self, request: Load) -> Loaded:
        self._seed(request.seed)
        self._code = None
        if not isinstance(source := request.player, Source):
            self._strategy = lambda view: source(view, self._rng)
            return Loaded("")
        self._source = source
        self._forget_modules(source)
        file = source.location
        self._file = str(file.absolute() if isinstance(file, Path) else source.folder / f"{file.replace('.', '/')}.py")
        self._strategy = import_strategy(source)
        self._file = getattr(sys.modules.get(source.module_name), "__file__", None) or self._file
        self._code = getattr(inspect.unwrap(self._strategy), "__code__", None)
        return Loaded(self.place([]))

    def decide(self, request: Decide) -> Chose:
        if request.seed is not None:
            self._seed(request.seed)
            self._history = ()
        self._history += request.view.history
        start = time.process_time()
        choice: object = self._strategy(msgspec.structs.replace(request.view, history=self._history))
        if inspect.isawaitable(choice):
            choice = _wait_for(choice)
        seconds = time.process_time() - start
        return Chose(*legal_ask(choice, request.view), seconds)

    def failure(self, error: BaseException) -> Failure:
        if isinstance(error, StrategyError) and error.__cause__ is None:
            return Failure("illegal", self.place([]), str(error)[:LONGEST_REASON])
        if isinstance(error, StrategyError) and error.__cause__:
            error = error.__cause__
        lines = _lines(traceback.walk_tb(error.__traceback__))
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            lines.append((error.filename, error.lineno))
        summary = next(line for line in traceback.format_exception_only(error) if not line.startswith(" "))
        return Failure("crash", self.place(lines), f"raised {summary[:LONGEST_REASON]}")

    def place_of(self, frame: FrameType) -> str:
        return self.place(_lines(traceback.walk_stack(frame))[::-1])

    def place(self, lines: list[tuple[str, int]]) -> str:
        """The innermost of a stack's lines that is the competitor's. With none, where its function begins."""
        if self._source is None:
            return ""
        shown = self._source.location if isinstance(self._source.location, Path) else self._file
        if own := [number for file, number in lines if file == self._file]:
            file, number = lines[-1]
            beside = file != self._file and Path(file).parent == Path(self._file).parent
            return f"{shown}:{own[-1]}" + (f", in {Path(file).name}:{number}" if beside else "")
        if self._code is None:
            return str(shown)
        file = self._code.co_filename
        return f"{shown if file == self._file else file}:{self._code.co_firstlineno}"

    def _seed(self, seed: int) -> None:
        self._rng.seed(seed)
        random.seed(seed)
        _default_seeds.seed(seed + 1)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed % 2**32)

    def _forget_modules(self, source: Source) -> None:
        """Drop its module and those from its folder, with their state. Libraries stay, being slow to import."""
        sys.modules.pop(source.module_name, None)
        folder, own = str(source.folder), set()
        for name, module in list(sys.modules.items()):
            if (package := name.partition(".")[0]) not in self._our_packages:
                stem = os.path.join(folder, package)  # noqa: PTH118 - `Path` is too slow for thousands of modules.
                if str(getattr(module, "__file__", "")).startswith((f"{stem}.py", stem + os.sep)):
                    own.add(package)
        for name in list(sys.modules):
            if name.partition(".")[0] in own:  # By package, since one with no `__init__.py` has no file.
                del sys.modules[name]


class Child:
    def __init__(self, requests: BufferedReader, replies: BinaryIO) -> None:
        self._requests, self._replies = requests, replies
        self._player = Player()
        self._sending = threading.RLock()
        self._request: Load | Decide | None = None

    def run(self) -> None:
        threading.Thread(target=self._report_slow_requests, daemon=True).start()
        while self._requests.peek(1):
            request = self._request = pickle.load(self._requests)
            reply: Reply
            try:
                reply = self._player.load(request) if isinstance(request, Load) else self._player.decide(request)
            except BaseException as error:
                reply = self._player.failure(error)
            self._request = None
            self._send(reply)
        self._stop()

    def _send(self, reply: Reply) -> None:
        try:
            with self._sending:
                self._replies.write(msgspec.json.encode(_encodable(reply)) + b"\n")
                self._replies.flush()
        except OSError:
            self._stop()

    def _report_slow_requests(self) -> None:
        main = threading.main_thread().ident or 0
        while True:
            request = self._request
            time.sleep(REPORT_SECONDS)
            with self._sending:
                if request is not None and request is self._request:
                    self._send(Running(self._player.place_of(sys._current_frames()[main])))

    def _stop(self) -> NoReturn:
        """The league has gone without killing this process, so nothing else will end what the competitor started."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)


def _lines(stack: Iterable[tuple[FrameType, int]]) -> list[tuple[str, int]]:
    return [(frame.f_code.co_filename, number or frame.f_code.co_firstlineno) for frame, number in stack]


def _encodable(reply: Reply) -> Reply:
    """A file's name or an exception's text may hold a lone surrogate, which JSON can't."""
    if isinstance(reply, Chose):
        return reply
    texts = msgspec.structs.asdict(reply)
    return type(reply)(**{field: text.encode(errors="replace").decode() for field, text in texts.items()})


def _wait_for(choice: Awaitable[Any]) -> object:
    import asyncio  # Most competitors never need it, and it would add half to the time that a process takes to start.

    return asyncio.run(asyncio.wait_for(choice, None))


def _make_default_seeds_repeatable() -> None:
    """`random.Random()` and `random.seed()` would ask the system for a seed. They get one of ours instead."""
    seed, shared_seed = random.Random.seed, random.seed

    def given_or_drawn(a: Any) -> Any:
        return _default_seeds.getrandbits(64) if a is None else a

    random.Random.seed = lambda self, a=None, version=2: seed(self, given_or_drawn(a), version)  # type: ignore[method-assign]
    random.seed = lambda a=None, version=2: shared_seed(given_or_drawn(a), version)


def main() -> None:
    """The pipes move to other descriptors, so that whatever the competitor prints or reads goes to the null device."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)
    _make_default_seeds_repeatable()
    Child(requests, replies).run()


if __name__ == "__main__":
    main()
