"""A priority queue of the times at which rooms need looking at."""

from heapq import heapify, heappop, heappush


class Alarms:
    """Holds, for each room, a time no later than its next deadline. An alarm that is too early does no harm."""

    def __init__(self) -> None:
        self._by_code: dict[str, int] = {}
        self._heap: list[tuple[int, str]] = []
        """Also holds alarms that have been replaced or cleared, which are skipped when they reach the top."""

    def __len__(self) -> int:
        return len(self._by_code)

    def __contains__(self, code: str) -> bool:
        return code in self._by_code

    def set(self, code: str, when: int) -> None:
        if code not in self._by_code or when < self._by_code[code]:
            self._by_code[code] = when
            heappush(self._heap, (when, code))
            if len(self._heap) > 2 * len(self._by_code) + 64:
                self._heap = [(when, code) for code, when in self._by_code.items()]
                heapify(self._heap)

    def clear(self, code: str) -> None:
        self._by_code.pop(code, None)

    def next(self) -> int | None:
        while self._heap and self._by_code.get(self._heap[0][1]) != self._heap[0][0]:
            heappop(self._heap)
        return self._heap[0][0] if self._heap else None

    def pop_due(self, now: int, most: int) -> list[str]:
        codes: list[str] = []
        while len(codes) < most and (when := self.next()) is not None and when <= now:
            codes.append(heappop(self._heap)[1])
            self.clear(codes[-1])
        return codes
