"""The trajectory store: one file per episode, written after its screens, so what is there is whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tipo_vlm.trajectories.episode import Episode
from tipo_vlm.trajectories.origins import Origin
from tipo_vlm.trajectories.screens import FILE_NAME
from tipo_vlm.workspace import SHARED, TipoError, Workspace, check_name, digest
from tipo_vlm.workspace.errors import unknown
from tipo_vlm.workspace.records import read_json

# A run is stored after it has acted, which is too late to refuse it.
_OF_PHONES = ("runs", "phone")


@dataclass(frozen=True)
class Store:
    """One owner's episodes. It can neither read nor write anyone else's."""

    workspace: Workspace
    owner: str = SHARED

    def add(self, episode: Episode, origin: Origin | None = None) -> bool:
        """Store an episode, unless one with its id is there already. Says whether it did.

        A public collection takes it only with the `origin` that was declared.
        """
        if episode.owner != self.owner:
            raise TipoError(f"an episode of {episode.owner!r} cannot go into the store of {self.owner!r}")
        if episode.id in self:
            return False
        self.admit(episode.collection, origin)
        episode.save(self.folder(episode.collection) / f"{episode.id}.json", self._screens)
        return True

    def __contains__(self, episode_id: str) -> bool:
        return any((self._episodes / name / f"{episode_id}.json").exists() for name in self.collections())

    def folder(self, collection: str) -> Path:
        return self._episodes / check_name(collection, "collection")

    def collections(self) -> list[str]:
        return sorted(folder.name for folder in self._episodes.glob("*/"))

    def origin(self, collection: str) -> Origin:
        """As it was declared. Otherwise personal, unless the simulator made up every episode in it."""
        if (declared := self._declared(collection)) != Origin():
            return declared
        files = self._files([collection]) if collection in self.collections() else []
        return Origin(kind="simulator") if files and all(map(_made_up, files)) else Origin()

    def declare(self, collection: str, origin: Origin) -> None:
        """Say where the episodes about to be added come from. A collection has one origin."""
        if origin.kind == "public" and collection in _OF_PHONES:
            raise TipoError(f"the collection {collection} is for runs on phones; use another --collection")
        held = self.origin(collection) if self._holds_any(collection) else origin
        if held != origin and (held.kind != "simulator" or origin != Origin()):
            raise TipoError(f"the collection {collection} holds {held}, and this is {origin}; use another --collection")
        origin.save(self._origin_path(collection))

    def admit(self, collection: str, origin: Origin | None = None) -> None:
        """Make way for an episode, or refuse it: whatever is in a public collection may be pushed unredacted."""
        declared = self._declared(collection)
        if declared.kind != "public" or declared == origin:
            return
        if self._holds_any(collection):
            raise TipoError(f"the collection {collection} holds {declared} and nothing else; use another --collection")
        self._origin_path(collection).unlink(missing_ok=True)  # Left by an import that added nothing.

    def check_not_public(self, episode_id: str, origin: Origin) -> None:
        """Someone who imports a recording again as personal must not think that this has taken back `--public`."""
        for name in self.collections() if origin.kind == "personal" else ():
            if (self._episodes / name / f"{episode_id}.json").exists() and self._declared(name).kind == "public":
                raise TipoError(
                    f"it is stored in the public collection {name}, which is pushed unredacted; "
                    f"to make that personal, delete {self._origin_path(name)}"
                )

    def count(self) -> int:
        return len(self._files(None))

    def ids(self) -> list[str]:
        return [path.stem for path in self._files(None)]

    def fingerprint(self, collections: Sequence[str] | None = None) -> str:
        """Changes whenever an episode does. Empty if there are none."""
        files = self._files(collections)
        return digest(*(digest(path.parent.name, path.read_bytes()) for path in files)) if files else ""

    def episodes(self, collections: Sequence[str] | None = None) -> Iterator[Episode]:
        return map(self._load, self._files(collections))

    def get(self, episode_id: str) -> Episode:
        return self._load(self.path(episode_id))

    def path(self, episode_id: str) -> Path:
        paths = (self._episodes / name / f"{episode_id}.json" for name in self.collections())
        path = next((path for path in paths if path.stem == episode_id and path.exists()), None)
        if path is None:
            raise TipoError(f"{self.owner} has no episode {episode_id}")
        return path

    def remove(self, episode_id: str) -> None:
        """With the screens that no other episode shows. Nothing may be added meanwhile: see `between_jobs`."""
        path, names = self.path(episode_id), re.compile(f'"({FILE_NAME})"'.encode())
        unused = set(names.findall(path.read_bytes()))
        for other in self._files(None):
            if other != path:
                unused.difference_update(names.findall(other.read_bytes()))
        path.unlink()
        for name in unused:
            (self._screens / name.decode()).unlink(missing_ok=True)

    def _load(self, path: Path) -> Episode:
        episode = Episode.load(path, self._screens)
        if episode.owner != self.owner:
            raise TipoError(f"{path} belongs to {episode.owner!r}, not {self.owner!r}; move it out of this folder")
        return episode

    def _files(self, collections: Sequence[str] | None) -> list[Path]:
        known = self.collections()
        for name in collections or ():
            if name not in known:
                raise unknown(f"{self.owner} collection", name, known or ["(there are none yet)"])
        return [path for name in collections or known for path in sorted((self._episodes / name).glob("[!.]*.json"))]

    def _holds_any(self, collection: str) -> bool:
        return any(self.folder(collection).glob("[!.]*.json"))

    def _declared(self, collection: str) -> Origin:
        path = self._origin_path(collection)
        return Origin.load(path) if path.exists() else Origin()

    def _origin_path(self, collection: str) -> Path:
        return self.workspace.home(self.owner) / "origins" / f"{check_name(collection, 'collection')}.json"

    @property
    def _episodes(self) -> Path:
        return self.workspace.home(self.owner) / "episodes"

    @property
    def _screens(self) -> Path:
        return self.workspace.home(self.owner) / "screens"


def _made_up(path: Path) -> bool:
    """A model may type what it has learned from someone, and a person's own run has their wording of the task."""
    fields = read_json(path)
    return bool(fields.get("sim_task")) and fields.get("source") in ("demonstrator", "expert")
