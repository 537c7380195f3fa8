"""The Parquet files of a table, on disk or on the Hub, read a few rows at a time and copied nowhere."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as parquet

from tipo_vlm.trajectories.importers.source import Source
from tipo_vlm.workspace import TipoError
from tipo_vlm.workspace.errors import unknown
from tipo_vlm.workspace.files import MEGABYTE

_DATASET_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(?<!\.parquet)")
_CONVERTED = "refs/convert/parquet"
"""The branch on which the Hub keeps a Parquet copy of a dataset that was uploaded in another form."""
_BATCH_ROWS = 16


@dataclass(frozen=True)
class Shards:
    names: Sequence[str]
    open: Callable[[str], IO[bytes]]
    faults: tuple[type[Exception], ...] = (OSError,)
    license: str | None = None
    credit: str = ""

    def columns(self) -> list[str]:
        with self._file(self.names[0]) as file:
            return list(file.schema_arrow.names)

    def rows(self, columns: Sequence[str]) -> Iterator[dict[str, Any]]:
        for name in self.names:
            with self._file(name) as file:
                for column in set(columns) - set(file.schema_arrow.names):
                    raise TipoError(f"{name}: {unknown('column', column, file.schema_arrow.names)}")
                for group in range(file.num_row_groups):
                    for batch in file.iter_batches(_BATCH_ROWS, [group], list(columns), use_threads=False):
                        yield from batch.to_pylist()

    @contextmanager
    def _file(self, name: str) -> Iterator[Any]:
        try:
            with self.open(name) as file:
                yield parquet.ParquetFile(file, buffer_size=8 * MEGABYTE, pre_buffer=False)
        except (*self.faults, pa.ArrowException, UnicodeDecodeError, OverflowError) as error:
            raise TipoError(f"cannot read {name} as a Parquet file: {_first_line(error)}") from error


def is_dataset_name(path: str) -> bool:
    return bool(_DATASET_NAME.fullmatch(path))


def find_shards(source: Source) -> Shards:
    if source.path.exists():
        folder = source.path if source.path.is_dir() else source.path.parent
        names = [path.relative_to(folder).as_posix() for path in source.records(".parquet")]
        shards = Shards(names, lambda name: (folder / name).open("rb"))
    else:
        shards = _on_hub(source.path.as_posix())
    pattern = source.layout.files or "*"
    chosen = [name for name in shards.names if fnmatchcase(name, pattern)]
    if shards.names and not chosen:
        raise TipoError(f"--files {pattern!r} matches none of the files, such as {', '.join(shards.names[:3])}")
    return replace(shards, names=chosen)


def _on_hub(name: str) -> Shards:
    """Ranges of the files are fetched as they are read, all from one commit."""
    import httpx2
    from huggingface_hub import HfFileSystem, errors

    from tipo_vlm.workspace.hub_client import files_in, hub

    def parquet_files(info: Any) -> list[str]:
        return sorted(file for file in files_in(info) if file.endswith(".parquet"))

    with hub(name) as api:
        try:
            main = api.dataset_info(name, timeout=30)
            info = main if parquet_files(main) else api.dataset_info(name, revision=_CONVERTED, timeout=30)
        except errors.RevisionNotFoundError as error:
            raise TipoError(f"the dataset {name} has no Parquet files; convert it, and import the folder") from error
        except errors.RepositoryNotFoundError as error:
            advice = "check the name, or run `hf auth login`"
            raise TipoError(f"{name} is neither a path here nor a Hub dataset that you can see; {advice}") from error
    files = HfFileSystem(endpoint=api.endpoint, skip_instance_cache=True)
    stated = main.card_data.get("license") if main.card_data else None
    licenses = [stated] if isinstance(stated, str) else list(stated or ())
    return Shards(
        parquet_files(info),
        lambda path: files.open(f"datasets/{name}@{info.sha}/{path}", cache_type="none"),
        (OSError, httpx2.HTTPError),
        license=str(licenses[0]) if len(licenses) == 1 else "other" if licenses else None,
        credit=f"{name}, https://huggingface.co/datasets/{name}",
    )


def _first_line(error: Exception) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)[:200]
