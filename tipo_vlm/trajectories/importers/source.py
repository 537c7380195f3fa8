"""What is to be imported, and the only way from a name in a record to a file."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tipo_vlm.screen import Screen
from tipo_vlm.workspace import TipoError

_USUAL_FOLDERS = ("screenshots", "images")
_MAX_PARTS = 16


@dataclass(frozen=True)
class Layout:
    """What the records leave unsaid."""

    images: Path | None = None
    """Where the screenshots are, when the records name other paths."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """For a table: the column of each field."""
    coordinates: str = "pixels"
    """For a table: the range of its points."""
    files: str | None = None
    """For a table: a pattern for the paths of the files to read."""


@dataclass(frozen=True)
class Source:
    path: Path
    layout: Layout
    scratch: Path
    """A folder of the owner's, for rows that have to wait on disk."""

    @cached_property
    def _folder(self) -> Path | None:
        """None for a dataset on the Hub."""
        return self.path if self.path.is_dir() else self.path.parent if self.path.exists() else None

    @cached_property
    def _roots(self) -> list[Path]:
        return [folder.resolve() for folder in (self.layout.images, self._folder) if folder]

    def records(self, *suffixes: str) -> list[Path]:
        """The file that was named, or else those in the folder that end so and are not hidden."""
        if not self.path.is_dir():
            return [self.path]
        found = (path for path in self.path.rglob("*") if path.name.lower().endswith(suffixes) and path.is_file())
        return sorted(path for path in found if not any(part[0] == "." for part in path.relative_to(self.path).parts))

    def holds(self, path: Path) -> bool:
        """Whether a path, with its links followed, stays in the import's folder or in that of the images."""
        with suppress(OSError, ValueError, RuntimeError):  # A name that no file can have, or a loop of links.
            return any(map(path.resolve().is_relative_to, self._roots))
        return False

    def confine(self, folder: Path) -> None:
        """Refuse a recording, made of files with fixed names, in which a link leads elsewhere."""
        for path in folder.rglob("*"):
            if path.is_symlink() and not self.holds(path):
                raise TipoError(f"{path} is a link to outside {self._folder}; put the file in its place")

    def look_for(self, name: str, beside: Path | None = None) -> Path | None:
        """Records name paths on the machine that made them, so the longest ending that names a file here counts."""
        return next((path for path in self._candidates(name, beside) if self.readable(path)), None)

    def locate(self, name: str, beside: Path | None = None) -> Path:
        if path := self.look_for(name, beside):
            return path
        places = " or ".join(map(str, self._roots)) or "the dataset's rows"
        raise TipoError(f"the file {name[-120:]!r} is not within {places}; give the folder that holds it with --images")

    def screen(self, screenshot: str, beside: Path) -> Screen:
        return Screen.from_files(None, self.locate(screenshot, beside))

    def _candidates(self, name: str, beside: Path | None) -> Iterator[Path]:
        usual = [self._folder / each for each in ("", *_USUAL_FOLDERS)] if self._folder else []
        folders = [folder for folder in (beside, self.layout.images, *usual) if folder]
        parts = [part for part in re.split(r"[/\\]", name) if part][-_MAX_PARTS:]
        if Path(name).is_absolute():
            yield Path(name)
        yield from (folder.joinpath(*parts[start:]) for start in range(len(parts)) for folder in folders)

    def readable(self, path: Path) -> bool:
        with suppress(OSError):
            return path.is_file() and self.holds(path)
        return False
