"""Evaluate adapters on recorded episodes that they did not learn from."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tipo_vlm.actions import Action
from tipo_vlm.agent import Policy
from tipo_vlm.evaluation.offline import Marks, OfflineMetrics, mark, measure_offline
from tipo_vlm.evaluation.report import REFERENCE
from tipo_vlm.models.manifest import LEARNED, Learned, Manifest
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.privacy import Profile
from tipo_vlm.trajectories import Episode, Store
from tipo_vlm.trajectories.episode import task_key
from tipo_vlm.users import User
from tipo_vlm.workflows.evaluate import WHOLE, Entrant, PolicyName, Shard, entrants, finishing, new_host, unfinished
from tipo_vlm.workspace import SHARED, TipoError, Workspace, digest
from tipo_vlm.workspace.progress import announce, progress

if TYPE_CHECKING:
    from tipo_vlm.models.host import Host


def evaluate_offline(
    workspace: Workspace,
    users: Sequence[User] = (),
    policy: PolicyName = "adapter",
    collections: Sequence[str] = (),
    shard: Shard | None = None,
) -> dict[str, OfflineMetrics]:
    """Each user on their own recordings, and the reference on shared ones. Shards work as in `evaluate`.

    The reference for a user gets the episodes that their adapter gets, so that the two compare.
    """
    if policy not in ("adapter", "reference"):
        raise TipoError(f"the {policy} policy needs the simulator; leave --offline out")
    host, results, evaluated = cache(new_host), {}, False
    for entrant in entrants(workspace, users, policy):
        user = None if entrant.name == REFERENCE else User(workspace, entrant.name.split()[-1])
        store = user.store if user else Store(workspace, SHARED)
        # Of owners who were not named, not all need have each collection.
        named = [name for name in collections if users or name in store.collections()]
        recordings = store.fingerprint(named)
        judged = user.adapters.path() if user and user.adapters.current_name() else entrant.adapter
        held_out = unlearned(store, named, judged) if named or not collections else []
        if not held_out:
            announce(f"{entrant.name}: there is no recorded episode that it did not learn from")
            continue
        folder, evaluated = unfinished(workspace, entrant, entrant.profile.as_json(), recordings), True
        files = {each: folder / f"{digest(each)}.json" for each in held_out}
        with finishing([folder], shard), workspace.working_for(store.owner):
            if missing := [each for each in (shard or WHOLE).of(held_out) if not files[each].exists()]:
                model = _policy(entrant, host)
                with progress(f"evaluate {entrant.name}", len(missing), "episode") as bar:
                    for episode in map(store.get, missing):
                        mark(model, episode, _wanted(episode, entrant.profile)).save(files[episode.id])
                        bar.update()
            if not shard:
                results[entrant.name] = measure_offline([Marks.load(path) for path in files.values()])
    if not evaluated:
        raise TipoError("there is nothing to evaluate on; import recordings of tasks that training has not seen")
    return results


def unlearned(store: Store, collections: Sequence[str], adapter: Path) -> list[str]:
    """The ids of episodes of tasks that the adapter was neither trained nor checked on.

    Where it does not list its episodes, as a reference does not, all of a collection that it names count as learned.
    """
    manifest = Manifest.of(adapter)
    listed = set(Learned.load(adapter / LEARNED).episodes) if (adapter / LEARNED).exists() else None
    ours = manifest.owner == store.owner
    taught = {name.partition("/")[2] for name in manifest.collections} if ours else set()
    # A user may have given the same recordings to the reference too.
    shared = Store(store.workspace, SHARED)
    given = [each.name.removeprefix(f"{SHARED}/") for each in manifest.provenance if each.kind != "simulator"]
    inherited = [name for name in given if name in shared.collections()]
    seen, candidates = {task_key(each.task) for each in (shared.episodes(inherited) if inherited else ())}, []
    for episode in store.episodes():
        learned = episode.collection in taught if listed is None else episode.id in listed
        # Explorations have no task in common, whatever their empty texts say.
        key = task_key(episode.task) or episode.id
        seen.update([key] if learned else [])
        candidates += [(key, episode.id)] if not collections or episode.collection in collections else []
    return [episode_id for key, episode_id in candidates if key not in seen]


def _wanted(episode: Episode, profile: Profile) -> dict[int, Action]:
    pairs = gather_lessons([episode], profile).pairs
    return {len(pair.situation.history): pair.chosen for pair in pairs if pair.kind == "privacy"}


def _policy(entrant: Entrant, host: Callable[[], Host]) -> Policy:
    from tipo_vlm.agent.vlm_policy import VlmPolicy

    return VlmPolicy(entrant.adapter, host())
