"""Train the next version of the reference, or of a user's adapter. Every process of a launch runs this."""

import math
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from filelock import Timeout
from transformers import set_seed

from tipo_vlm.models.cache import Cache
from tipo_vlm.models.lora import adapter_weights, attach_new, copy_weights, load_adapted, reading, save_adapter
from tipo_vlm.models.manifest import LEARNED, Learned, Manifest
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.preferences.card import CARD, DatasetCard
from tipo_vlm.preferences.dataset import SPLITS, open_split, rows_to_learn
from tipo_vlm.preferences.pairs import from_top_up
from tipo_vlm.preferences.tables import Table
from tipo_vlm.training import launch
from tipo_vlm.training.dpo import TipoDPOTrainer
from tipo_vlm.training.guard import Guard, one_sided
from tipo_vlm.training.objectives import rows_for
from tipo_vlm.training.recipes import DpoRecipe, ModelChoice, Recipe, SftRecipe
from tipo_vlm.training.reporting import EventFiles
from tipo_vlm.training.sft import TipoSFTTrainer
from tipo_vlm.training.validation import HeldOut, pairs_right
from tipo_vlm.trajectories import PLAIN_MIX, Store
from tipo_vlm.users import User, Versions, references
from tipo_vlm.workflows.demonstrations import DEMONSTRATIONS, build_demonstrations, no_demonstrations
from tipo_vlm.workflows.hub_settings import (
    check_fit,
    check_push,
    dataset_identity,
    named_dataset,
    push_as_asked,
    sources_of,
)
from tipo_vlm.workflows.pairs import build_pairs, rendering_of
from tipo_vlm.workflows.share import learned_by
from tipo_vlm.workspace import SHARED, TipoError, Workspace, digest, lock


class Base:
    """The reference, loaded once for any number of users."""

    def __init__(self, workspace: Workspace, recipe: DpoRecipe) -> None:
        launch.join()
        versions = references(workspace)
        as_it_is = recipe.model_name_or_path
        self.reference = launch.on_main(
            lambda: _adopt(versions, recipe) if as_it_is else versions.path(recipe.reference)
        )
        self._recipe = recipe
        self._vlm: Vlm | None = None

    def fresh(self) -> Vlm:
        """With the reference's weights in the trainable adapter, and nothing of the user before."""
        if self._vlm is None:
            recipe = self._recipe
            launch.tell(f"reference {self.reference.name}: {Manifest.of(self.reference).base_model}")
            self._vlm = load_adapted(self.reference, recipe.dtype, True, recipe.load_in_4bit, launch.sharding())
        with reading(self.reference):
            copy_weights(self.reference, adapter_weights(self._vlm.model, "default"))
        self._vlm.model.zero_grad()
        return self._vlm


@launch.in_step()
def train_reference(workspace: Workspace, recipe: SftRecipe, promote: bool = True) -> Path:
    """SFT on shared episodes, and on no others; or on the demonstrations that the recipe names."""
    launch.join()
    home = workspace.home(SHARED)
    named = launch.on_main(lambda: named_dataset(recipe, workspace))
    content = (
        dataset_identity(named) if named else launch.on_main(lambda: Store(workspace).fingerprint(recipe.collections))
    )
    if not content:
        raise no_demonstrations()
    vlm = _with_new_adapter(recipe, on_cpu=launch.sharding())
    with _run_folder(home, recipe.outcome, content, vlm.fingerprint) as folder:
        dataset = named or launch.on_main(lambda: build_demonstrations(workspace, recipe, folder))
        card = check_fit(dataset, recipe, DEMONSTRATIONS, vlm.rendering)
        check_push(recipe, SHARED, card.provenance)
        trainer = TipoSFTTrainer(vlm, recipe, rows_to_learn(dataset, DEMONSTRATIONS, "train"), folder, Cache(workspace))
        metrics = fit(trainer, recipe, folder)
        manifest = _manifest(vlm, recipe.model_dump(mode="json"), metrics, card)
        version = _publish(vlm, manifest, references(workspace), promote, folder)
    return push_as_asked(workspace, recipe, version)


def update_user(user: User, recipe: DpoRecipe, promote: bool = True, base: Base | None = None) -> Path:
    """From a user's episodes and profile to their next adapter: pairs, DPO, check, promote."""
    base = base or Base(user.workspace, recipe)
    dataset = launch.on_main(lambda: named_dataset(recipe, user) or build_pairs(user, recipe, base.reference))
    return train_adapter(user, recipe, dataset, promote, base)


@launch.in_step()
def train_adapter(user: User, recipe: DpoRecipe, dataset: Path, promote: bool = True, base: Base | None = None) -> Path:
    """DPO on a dataset from `build_pairs`, starting from a copy of the reference."""
    base = base or Base(user.workspace, recipe)
    start, card = Manifest.of(base.reference), DatasetCard.load(dataset / CARD)
    if card.user != user.name and not recipe.dataset_name:
        raise TipoError(f"{dataset} was made for another user or recipe; run `tipo pairs --user {user.name}`")
    check_fit(dataset, recipe, "trajectories" if recipe.objective == "trajectory" else "default", start.rendering)
    own = sources_of(dataset, user.workspace)
    provenance = (*own, *learned_by(user.workspace, base.reference))
    check_push(recipe, user.name, provenance)
    pairs, replay = rows_for(dataset, recipe.objective)
    validation, test = HeldOut.of(dataset, "validation"), HeldOut.of(dataset, "test").pairs
    if warning := one_sided(rows_to_learn(dataset, "default", "train")):
        launch.tell(f"warning: {warning}")

    with _run_folder(user.home, recipe.outcome, dataset.name, start.model_dump_json(), base.reference.name) as folder:
        vlm, size = base.fresh(), recipe.per_device_train_batch_size
        trainer = TipoDPOTrainer(vlm, recipe, pairs, folder, replay, Cache(user.workspace, user.name), user.name)
        guard = Guard(
            trainer,
            validation,
            has_episodes=any(each.kind != "simulator" or each.name.startswith(f"{user.name}/") for each in own),
        )
        before = pairs_right(vlm, trainer.scorer, test, size)
        metrics = fit(trainer, recipe, folder)
        figures, refusal = guard.conclude()
        if test:
            after = pairs_right(vlm, trainer.scorer, test, size)
            metrics |= {"test_pairs": len(test), "test_accuracy": after / len(test)}
            metrics["reference_accuracy"] = before / len(test)
        learned = {
            "owner": user.name,
            "reference": base.reference.name,
            "load_in_4bit": vlm.quantized,
            "collections": card.collections,
            "recipe": recipe.model_dump(mode="json"),
            "metrics": metrics | figures,
            "refusal": refusal,
            "provenance": provenance,
        }
        version = _publish(
            vlm, start.model_copy(update=learned), user.adapters, promote, folder, _learned(dataset, user.store)
        )
    return push_as_asked(user, recipe, version)


def _adopt(versions: Versions, recipe: DpoRecipe) -> Path:
    """A model as it is, as a reference whose LoRA is still zero. It is made once, and displaces no other."""
    choice = recipe.model_dump(mode="json", include=set(ModelChoice.model_fields))
    vlm = _with_new_adapter(recipe.model_copy(update={"load_in_4bit": False}), on_cpu=True)
    manifest = _manifest(vlm, choice, {})
    for name in reversed(versions.names()):
        if Manifest.of(versions.path(name)) == manifest:
            return versions.path(name)
    version = versions.add(lambda folder: save_adapter(vlm, manifest, folder))
    if versions.current_name() is None:
        versions.promote(version.name)
    return version


def _with_new_adapter(recipe: Recipe, on_cpu: bool) -> Vlm:
    assert recipe.model_name_or_path
    vlm = Vlm.load(recipe.model_name_or_path, rendering_of(recipe), recipe.dtype, bool(recipe.load_in_4bit), on_cpu)
    set_seed(recipe.seed)
    attach_new(vlm, recipe.lora_r, recipe.lora_alpha, recipe.lora_layers)
    return vlm


def _manifest(
    vlm: Vlm,
    recipe: dict[str, Any],
    metrics: dict[str, float],
    card: DatasetCard | None = None,
) -> Manifest:
    """A reference's."""
    return Manifest(
        owner=SHARED,
        base_model=vlm.name,
        base_fingerprint=vlm.fingerprint,
        load_in_4bit=vlm.quantized,
        rendering=vlm.rendering,
        reference=None,
        collections=card.collections if card else (),
        templates=card.templates if card else (),
        mix=card.mix if card else PLAIN_MIX,
        provenance=card.provenance if card else (),
        recipe=recipe,
        metrics=metrics,
    )


@contextmanager
def _run_folder(home: Path, *inputs: str) -> Iterator[Path]:
    """Named by all that decides the result, so that a run resumes from its own checkpoint and from no other."""
    folder = home / "runs" / digest(*inputs, str(launch.processes()))[:12]
    with ExitStack() as held:

        def claim() -> None:
            try:
                held.enter_context(lock(folder).acquire(blocking=False))
            except Timeout:
                raise TipoError(f"another process is doing this very run, in {folder}; wait for it") from None
            folder.mkdir(exist_ok=True)

        launch.on_main(claim)
        yield folder


def fit(trainer: Any, recipe: Recipe, folder: Path) -> dict[str, float]:
    if recipe.report_to == "tensorboard":
        logs = folder.parents[1] / "logs" / folder.name
        launch.tell(f"logs: {logs}")
        trainer.add_callback(EventFiles(logs))
    loss = float(trainer.train().training_loss)
    if not math.isfinite(loss) or not all(each.isfinite().all() for each in trainer.model_wrapped.parameters()):
        launch.on_main(lambda: _abandon(folder))
    return {"rows": len(trainer.train_dataset), "train_loss": loss}


def _abandon(run: Path) -> None:
    shutil.rmtree(run)
    raise TipoError("training diverged, and nothing was saved; lower learning_rate")


def _learned(dataset: Path, store: Store) -> Learned:
    """Redaction renames episodes, and so does a push. Then any that the user has now may be among them."""
    parts = (open_split(dataset, config, split) for config in ("default", "padded", "replay") for split in SPLITS[:2])
    episodes = {each for part in parts if isinstance(part, Table) for each in part.column("episode")}
    own, stored = {each for each in episodes if not from_top_up(each)}, set(store.ids())
    return Learned(episodes=tuple(sorted(own if own <= stored else stored)))


def _publish(
    vlm: Vlm, manifest: Manifest, versions: Versions, promote: bool, run: Path, learned: Learned | None = None
) -> Path:
    def write(folder: Path) -> None:
        save_adapter(vlm, manifest, folder)
        if learned:
            learned.save(folder / LEARNED)

    def save() -> Path:
        version = versions.add(write)
        if not manifest.refusal and (promote or versions.current_name() is None):
            versions.promote(version.name)
        shutil.rmtree(run)
        return version

    return launch.on_main(save)
