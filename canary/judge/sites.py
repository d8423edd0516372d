"""The order in which a comparison draws on a set."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice

from canary.model.case import Case, Expected


class Sites:
    """One case of each site, since variants of a site are not fresh evidence. The defects take turns."""

    def __init__(self, cases: Iterable[Case], expected: Expected) -> None:
        firsts: dict[str, Case] = {}
        for case in cases:
            if case.expected == expected:
                firsts.setdefault(case.site, case)
        self.left = Counter[str]()
        """How many sites of each defect have not been taken."""
        turns = {}
        for site, case in firsts.items():
            turns[site] = self.left[case.defect]
            self.left[case.defect] += 1
        self.order = sorted(firsts.values(), key=lambda case: turns[case.site])
        self._waiting = {case.id: case for case in self.order}

    def take(self, count: int, suits: Callable[[Case], bool] = bool) -> list[Case]:
        taken = list(islice((case for case in self._waiting.values() if suits(case)), max(count, 0)))
        for case in taken:
            del self._waiting[case.id]
            self.left[case.defect] -= 1
        return taken

    def any_left(self, suits: Callable[[Case], bool] = bool) -> bool:
        return any(map(suits, self._waiting.values()))


def of_defect(name: str) -> Callable[[Case], bool]:
    return lambda case: case.defect == name
