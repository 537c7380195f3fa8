"""Remove all that the workspace and the caches hold of one user, and say what is out of reach."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tipo_vlm.hub.fetching import copies_of
from tipo_vlm.hub.pushes import PUSHES, Push, pushes_of, readable_pushes
from tipo_vlm.hub.repositories import REPO_TYPES, folder_name
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.trajectories.provenance import TOP_UP_COLLECTION, Source
from tipo_vlm.users import User, get_user, list_users, references
from tipo_vlm.workflows.stages import Stages
from tipo_vlm.workspace import SHARED, TipoError, Workspace
from tipo_vlm.workspace.folders import PROFILE
from tipo_vlm.workspace.records import read_json


@dataclass(frozen=True)
class Forgotten:
    user: str
    episodes: int
    adapters: int
    removed: list[Path]
    pushed: list[Push]
    """Still on the Hub: their own, and adapters that were trained on their data."""
    trained: list[Path]
    """Other owners' adapters that learned from this user's data. They are left as they are."""
    notes: list[str]
    """What else is left to the person."""


def forget_user(workspace: Workspace, name: str, dry_run: bool = False) -> Forgotten:
    """One that is interrupted can be run again: the profile and the list of pushes go last."""
    user = User(workspace, name) if name != SHARED and workspace.home(name).is_dir() else get_user(workspace, name)
    notes = [
        f"{link} is a link, and what it leads to may not all be {name}'s; clear {link.resolve()} yourself"
        for link in ([user.home] if user.home.is_symlink() else user.home.rglob("*"))
        if link.is_symlink()
    ]
    try:
        pushed = list(pushes_of(user.home))
    except TipoError as error:
        pushed = []
        notes.append(f"what was pushed cannot be listed: {error}")
    trained = list(_trained_on(user, pushed))
    # A version lies in HOME/adapters/vN or HOME/references/vN.
    others = [*(version.parents[1] / "cache" for version in trained), *_evaluations(user), *_copies(user, pushed)]
    pushed += [push for each in trained for push in readable_pushes(each.parents[1]) if push.version == each.name]
    removed = [path for path in dict.fromkeys(others) if path.exists()]
    counts = user.store.count(), len(user.adapters.names())
    result = Forgotten(name, *counts, [user.home, *removed], pushed, trained, notes)
    if dry_run:
        return result
    with workspace.between_jobs(name):
        for folder in workspace.root.glob("quickstart/*/"):
            Stages(workspace, folder).drop(name)
    inside = () if user.home.is_symlink() else user.home.iterdir()
    for path in (*removed, *sorted(inside, key=lambda path: path.name in (PROFILE, PUSHES)), user.home):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    return result


def _trained_on(user: User, pushed: Sequence[Push]) -> Iterator[Path]:
    repositories = {each.repository.lower() for each in pushed}

    def theirs(source: Source) -> bool:
        if source.repositories:
            return not repositories.isdisjoint(map(str.lower, source.repositories))
        return source.name.startswith(f"{user.name}/") and source.name != TOP_UP_COLLECTION

    others = [each.adapters for each in list_users(user.workspace) if each != user]
    for versions in (references(user.workspace), *others):
        for version in map(versions.path, versions.names()):
            with suppress(TipoError):  # Someone else's damaged record must not stand in the way.
                if any(map(theirs, Manifest.of(version).provenance)):
                    yield version


def _evaluations(user: User) -> Iterator[Path]:
    workspace = user.workspace
    yield from (Workspace(folder).home(user.name) for folder in workspace.root.glob("quickstart/*/"))
    with suppress(TipoError):
        if any(policy.split()[-1] == user.name for policy in read_json(workspace.report / "metrics.json")["policies"]):
            yield workspace.report


def _copies(user: User, pushed: Sequence[Push]) -> Iterator[Path]:
    """Of what was pushed, and of what `load_dataset` has read, here and in Hugging Face's own caches."""
    from datasets import config
    from huggingface_hub import constants

    rows, files = Path(config.HF_DATASETS_CACHE), Path(constants.HF_HUB_CACHE)
    for home in user.workspace.homes():
        yield from (copies_of(home, each.kind, each.repository) for each in pushed if home != user.home)
    downloads = {f"{REPO_TYPES[each.kind]}s--{folder_name(each.repository)}" for each in pushed}
    yield from (path for path in files.glob("*") if path.name.lower() in downloads)
    pulled = [path.name for path in user.home.glob("pulled/datasets/*/[!.]*/")]
    datasets = {_bare(name) for name in (*pulled, *(each.repository for each in pushed if each.kind == "dataset"))}
    own = re.compile(rf"{re.escape(user.name)}-[0-9a-f]{{12}}")
    yield from (path for path in rows.glob("*") if _bare(path.name) in datasets or own.fullmatch(path.name))
    # Its locks lie beside the folders, and are named after their whole paths.
    yield from (path for path in rows.glob("*.lock") if re.search(f"_{own.pattern}_", path.name))


def _bare(name: str) -> str:
    """`datasets` writes `Org/MyPairs` as `Org___my_pairs`."""
    return re.sub(r"___", "/", name).replace("_", "").lower()
