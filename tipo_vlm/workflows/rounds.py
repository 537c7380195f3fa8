"""Rounds: let a user's policy act, branch from the states that it really visits, and train again."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tipo_vlm.evaluation import Metrics, Trial, measure
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.training import launch
from tipo_vlm.training.recipes import DpoRecipe
from tipo_vlm.users import User
from tipo_vlm.users.status import Status
from tipo_vlm.workflows.collect import PolicyName, collect
from tipo_vlm.workflows.many_users import update_users
from tipo_vlm.workflows.pairs import check_from_episodes, practice_tasks
from tipo_vlm.workflows.train import Base
from tipo_vlm.workspace import digest

COLLECTION = "rounds"
# Past the top-up's seeds and the drills'.
_SEEDS = 3 * 2**32


@dataclass(frozen=True)
class Round:
    played: Metrics
    """Of the policy that the round began with, on the round's new tasks."""
    status: Status


def train_in_rounds(user: User, recipe: DpoRecipe, rounds: int, tasks: int = 96) -> Iterator[Round]:
    """The first is played by the reference if the user has no adapter. They stop at one that makes no current version.

    A round's tasks follow from the version that plays it, so an interrupted round resumes.
    """
    check_from_episodes(recipe)
    reference = Base(user.workspace, recipe).reference
    for _ in range(rounds):
        player = user.adapters.path() if user.adapters.current_name() else reference
        played = launch.on_main(partial(play_round, user, player, recipe, tasks))
        [(_, status, _)] = update_users([user], recipe, again=True)
        yield Round(played, status)
        if status.state != "done":
            return


def play_round(user: User, player: Path, recipe: DpoRecipe, count: int | None) -> Metrics:
    """Store the episodes among the user's, where the next `build_pairs` finds them."""
    manifest = Manifest.of(player)
    seed = _SEEDS + int(digest(manifest.owner, player.name, str(recipe.seed))[:8], 16)
    tasks = practice_tasks(manifest, recipe, count, seed)
    policy: PolicyName = "adapter" if manifest.reference else "reference"
    ids = collect(user.workspace, tasks, COLLECTION, policy, user, player).ids
    return measure(Trial(user.name, user.profile, tasks, [user.store.get(each) for each in ids]))
