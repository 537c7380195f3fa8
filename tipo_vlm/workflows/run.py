"""Run a task with a user's adapter, and keep the episode as theirs."""

import secrets
from collections.abc import Callable

from tipo_vlm.agent import MAX_STEPS, Run, SimRun, play
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.sim import blank_phone, find_task
from tipo_vlm.trajectories import Episode, Step
from tipo_vlm.trajectories.episode import check_task
from tipo_vlm.users import User
from tipo_vlm.workspace import TipoError

COLLECTION = "runs"


def run_task(
    user: User,
    task: str,
    device: str = "sim",
    seed: int | None = None,
    max_steps: int = MAX_STEPS,
    on_step: Callable[[Run, Step], None] = lambda run, step: None,
) -> Episode:
    """A template's name or wording is set up and judged. Any other task starts on the launcher, unjudged."""
    if device != "sim":
        raise TipoError(f"unknown device {device!r}; the simulator, `--device sim`, is the only one")
    if not (task := check_task(task)):
        raise TipoError("the task is empty; `tipo sim tasks` lists some to try")
    adapter = user.adapters.path()
    if (owner := Manifest.of(adapter).owner) != user.name:
        raise TipoError(f"{adapter} was trained for {owner!r}; run `tipo user update {user.name}`")
    seed = secrets.randbits(32) if seed is None else seed
    known = find_task(task, seed)
    run = SimRun(known, max_steps) if known else Run(blank_phone(seed), task, max_steps)

    from tipo_vlm.agent.vlm_policy import VlmPolicy

    try:
        for _ in play(VlmPolicy(adapter), [run]):
            on_step(run, run.steps[-1])
    finally:
        episode = run.episode(secrets.token_hex(16), user.name, COLLECTION, f"adapter/{adapter.name}")
        if episode.steps:
            user.store.add(episode)
    return episode
