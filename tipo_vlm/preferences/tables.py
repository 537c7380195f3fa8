"""Rows in Parquet files, written and read a few at a time, so that memory does not grow with a dataset."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, batched
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as parquet

from tipo_vlm.workspace import TipoError

type Fields = dict[str, Any]

_GROUP_ROWS = 32


def write_table(path: Path, rows: Iterable[Fields], schema: pa.Schema) -> int:
    """Says how many rows there were."""
    count = 0
    with parquet.ParquetWriter(path, schema, write_statistics=False) as writer:
        for group in batched(rows, _GROUP_ROWS):
            writer.write_table(pa.Table.from_pylist(list(group), schema))
            count += len(group)
    return count


class Table(Sequence[Fields]):
    """One file's rows, with their screenshots left encoded."""

    def __init__(self, path: Path) -> None:
        try:
            self._file = parquet.ParquetFile(path, pre_buffer=False)
        except (OSError, pa.ArrowException) as error:
            raise TipoError(f"cannot read {path}: {error}; build it again with `tipo pairs`") from error
        groups = self._file.metadata
        self._ends = list(accumulate(groups.row_group(each).num_rows for each in range(groups.num_row_groups)))
        self._open: tuple[int, pa.Table] | None = None

    def __len__(self) -> int:
        return self._ends[-1] if self._ends else 0

    def __getitem__(self, index: Any) -> Any:
        group, place = _locate(self._ends, index)
        if self._open is None or self._open[0] != group:
            self._open = group, self._file.read_row_group(group, use_threads=False)
        return self._open[1].slice(place, 1).to_pylist()[0]

    def column(self, name: str) -> list[Any]:
        return list(self._file.read([name])[name].to_pylist())


class Chain(Sequence[Fields]):
    """Several sequences of rows as one."""

    def __init__(self, *parts: Sequence[Fields]) -> None:
        self._parts = parts
        self._ends = list(accumulate(map(len, parts)))

    def __len__(self) -> int:
        return self._ends[-1] if self._ends else 0

    def __getitem__(self, index: Any) -> Any:
        part, place = _locate(self._ends, index)
        return self._parts[part][place]


class Selection(Sequence[Fields]):
    def __init__(self, rows: Sequence[Fields], indices: Iterable[int]) -> None:
        self._rows = rows
        self._indices = list(indices)

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        return self._rows[self._indices[index]]

    def __iter__(self) -> Iterator[Fields]:
        return map(self._rows.__getitem__, self._indices)


class Rewritten(Sequence[Fields]):
    """Rows that are changed as they are read, by their index and their fields."""

    def __init__(self, rows: Sequence[Fields], rewrite: Callable[[int, Fields], Fields]) -> None:
        self._rows = rows
        self._rewrite = rewrite

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> Any:
        return self._rewrite(index, self._rows[index])


def _locate(ends: Sequence[int], index: int) -> tuple[int, int]:
    if not 0 <= index < (ends[-1] if ends else 0):
        raise IndexError(index)
    part = bisect_right(ends, index)
    return part, index - (ends[part - 1] if part else 0)
