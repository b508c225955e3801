"""Live, read-only views of a grid's links and blocked steps. They tell a running callback's reach what is read."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from gridstar.model.contents import Contents
from gridstar.model.edit_log import CellPair


class _PairsView:
    def __init__(self, contents: Contents, pairs: dict[CellPair, Any]) -> None:
        self._contents, self._pairs = contents, pairs

    def __contains__(self, pair: Any) -> bool:
        if (reach := self._contents.callback) is not None:
            match pair:
                case ((int() as x, int() as y), _):  # an edit of a pair is logged at both its ends
                    reach.note((x, y))
                case _:
                    reach.note_all()
        return pair in self._pairs

    def __iter__(self) -> Iterator[CellPair]:
        self._contents.note_all_read()
        return iter(self._pairs)

    def __len__(self) -> int:
        self._contents.note_all_read()
        return len(self._pairs)


class BlockedStepsView(_PairsView, Set[CellPair]):
    @classmethod
    def _from_iterable(cls, pairs: Iterable[Any]) -> set[Any]:
        return set(pairs)

    def __repr__(self) -> str:
        return repr(set(self))


class LinksView(_PairsView, Mapping[CellPair, float]):
    def __getitem__(self, pair: CellPair) -> float:
        if pair not in self:
            raise KeyError(pair)
        return self._contents.links[pair]

    def __repr__(self) -> str:
        return repr(dict(self))
