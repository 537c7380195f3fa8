"""Run a study's jobs, one on each GPU, and write what they found."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tipo_vlm.agent.simulated import TAKES
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.sim import TEMPLATES, draw_mixed, templates_in
from tipo_vlm.training.recipes import DpoRecipe
from tipo_vlm.users import User, references
from tipo_vlm.workflows.collect import collect
from tipo_vlm.workflows.study.plan import Job, Plan
from tipo_vlm.workflows.study.table import Findings, Row, best_arm, write_findings
from tipo_vlm.workspace import SHARED, TipoError, Workspace

if TYPE_CHECKING:
    from tipo_vlm.workflows.study.lab import Lab, Outcome


def run_study(
    workspace: Workspace,
    plan: Plan,
    user: User | None = None,
    workers: int | None = None,
    on_rows: Callable[[Sequence[Row]], None] = lambda rows: None,
) -> tuple[Findings, Path]:
    """Also gives the folder of the table and the plot. A rerun does only what is missing; no current version changes.

    With a `user`, every arm learns from their episodes and profile, or from the recipe's `dataset_name`.
    """
    own = {user.name: user.profile} if user else {}
    compared = plan.compared(own)
    # Any arm may win, and a mistake in what follows must not show only hours from now.
    for job in (*compared, *(job for arm in plan.arms for job in plan.following(arm, own))):
        _check(job.recipe, compared[0].recipe, user)

    from tipo_vlm.workflows.study.lab import Lab

    lab = Lab(workspace, _reference(workspace, plan, compared[0].recipe), user)
    with _workers(workers) as run_all:

        def outcomes(jobs: Sequence[Job]) -> list[Outcome]:
            done = []
            for outcome in run_all(lab, jobs):
                on_rows(Row.all_of([outcome], lab.tasks))
                done.append(outcome)
            return sorted(done, key=lambda outcome: jobs.index(outcome.job))

        comparison = outcomes(compared)
        winner = best_arm(Row.all_of(comparison, lab.tasks))
        following = outcomes(plan.following(winner, own))
    findings = Findings(
        winner=winner,
        comparison=Row.all_of(comparison, lab.tasks, against=winner),
        experiments=Row.all_of(following, lab.tasks),
    )
    write_findings(findings, lab.folder / "report")
    return findings, lab.folder / "report"


def _check(recipe: DpoRecipe, first: DpoRecipe, user: User | None) -> None:
    if recipe.push_to_hub:
        raise TipoError("a study pushes nothing; leave push_to_hub out")
    if recipe.dataset_name and not user:
        raise TipoError("a dataset holds one person's pairs; name them with --user, whose profile judges the arms")
    if (recipe.reference, recipe.model_name_or_path) != (first.reference, first.model_name_or_path):
        raise TipoError("all of a study starts from one reference; name it under the plan's own `dpo`")


def _reference(workspace: Workspace, plan: Plan, dpo: DpoRecipe) -> Path:
    from tipo_vlm.workflows.train import Base, train_reference

    if not plan.demonstrations or dpo.reference or dpo.model_name_or_path:
        return Base(workspace, dpo).reference
    # Apart from the shared episodes, from all of which the next `tipo train sft` would learn.
    workspace = Workspace.open(workspace.home(SHARED) / "studies" / "reference")
    recipe, versions = plan.sft_recipe(), references(workspace)
    for version in map(versions.path, versions.names()):
        if Manifest.of(version).recipe == recipe.model_dump(mode="json"):
            return version
    count, names = sum(plan.demonstrations.values()), templates_in("train")
    tasks = draw_mixed(count, plan.demonstrations, recipe.seed, takes=TAKES)
    # To read the task before answering a dialog is what a small model is slowest to learn.
    alike = [name for name in names if TEMPLATES[name].lookalike]
    tasks += draw_mixed(count * len(alike) // len(names), plan.demonstrations, recipe.seed + 1, alike, TAKES)
    collect(workspace, tasks, recipe.collections[0])
    return train_reference(workspace, recipe)


@contextmanager
def _workers(count: int | None) -> Iterator[Callable[[Lab, Sequence[Job]], Iterator[Outcome]]]:
    import torch

    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    gpus = [visible.split(",")[number] if visible else str(number) for number in range(torch.cuda.device_count())]
    count = count or len(gpus) or 1
    if count == 1:
        yield lambda lab, jobs: map(lab.run, jobs)
        return
    context = multiprocessing.get_context("spawn")
    seats = context.SimpleQueue()
    for environment in seat_environments(count, gpus, torch.get_num_threads()):
        seats.put(environment)
    pool = ProcessPoolExecutor(count, context, _take_seat, (seats,))
    try:
        yield lambda lab, jobs: (each.result() for each in as_completed([pool.submit(lab.run, job) for job in jobs]))
        pool.shutdown()
    except BrokenProcessPool as error:
        raise TipoError(
            "a worker died, perhaps for lack of memory; run the study again, with fewer --workers"
        ) from error
    finally:
        # After an error or Ctrl-C, jobs that are under way go on from their checkpoints in the next run.
        pool.terminate_workers()


def seat_environments(count: int, gpus: Sequence[str], threads: int) -> list[dict[str, str]]:
    """Each worker sees one GPU, and has its share of the cores."""
    cores = {"OMP_NUM_THREADS": str(max(1, threads // count))}
    return [cores | ({"CUDA_VISIBLE_DEVICES": gpus[seat % len(gpus)]} if gpus else {}) for seat in range(count)]


def _take_seat(seats: Any) -> None:
    """Before torch is imported."""
    os.environ.update(seats.get())
    parent = multiprocessing.parent_process()
    assert parent

    def end_with_parent() -> None:
        """A worker that outlived a killed study would hold its GPU, and the locks that a rerun needs."""
        parent.join()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
