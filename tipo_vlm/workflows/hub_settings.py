"""A recipe's `dataset_name` and `push_to_hub`. They go the same way as `tipo pull` and `tipo push`."""

from collections.abc import Sequence
from pathlib import Path

from tipo_vlm.hub.fetching import locate
from tipo_vlm.hub.parcels import check_learned
from tipo_vlm.hub.repositories import check_repository
from tipo_vlm.models.manifest import Manifest
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.preferences.card import CARD, DatasetCard
from tipo_vlm.training import launch
from tipo_vlm.training.recipes import Recipe
from tipo_vlm.trajectories.provenance import Source
from tipo_vlm.workflows.share import Owner, place_of, push_adapter
from tipo_vlm.workspace import TipoError, Workspace, digest


class NotPushed(launch.KnownToAll):
    """Training went well, and the push after it did not."""

    def __init__(self, version: Path, reason: str) -> None:
        super().__init__(f"{version} is saved, and `tipo push adapter` can push it later: {reason}")
        self.version = version


def named_dataset(recipe: Recipe, owner: Owner) -> Path | None:
    return locate(recipe.dataset_name, "dataset", *place_of(owner)) if recipe.dataset_name else None


def sources_of(dataset: Path, workspace: Workspace) -> list[Source]:
    """A dry run's files name nobody, but where they lie says whose they are. What has no record counts as personal."""
    card, holder = DatasetCard.load(dataset / CARD), dataset.parents[2] if dataset.match("outbox/datasets/*") else None
    sources = card.provenance or [Source(name=name, kind="personal") for name in card.collections]
    prefix = f"{holder.name}/" if holder in workspace.homes() and holder else ""
    return [each.model_copy(update={"name": prefix + each.name}) for each in sources]


def dataset_identity(dataset: Path) -> str:
    """A folder that tipo made is named after its content, or its commit."""
    return digest(dataset.name, (dataset / CARD).read_bytes())


def check_fit(dataset: Path, recipe: Recipe, config: str, rendering: Rendering) -> DatasetCard:
    card, name = DatasetCard.load(dataset / CARD), recipe.dataset_name or dataset
    fix = "" if recipe.dataset_name else f"; run `tipo pairs --user {card.user}`"
    if config not in card.rows:
        raise TipoError(f"{name} was made for another user or recipe: it has no `{config}` rows{fix}")
    if card.rendering != rendering:
        raise TipoError(
            f"{name} was made for another user or recipe: its rows have {card.rendering.summary}, and the model takes "
            f"{rendering.summary}{fix or '; use the reference or the settings that it was made for'}"
        )
    return card


def check_push(recipe: Recipe, owner: str, sources: Sequence[Source]) -> None:
    """Before training, so that a refusal does not come after hours."""
    if recipe.push_to_hub:
        _repository(recipe, owner)
        check_learned(sources, recipe.allow_unredacted)


def push_as_asked(owner: Owner, recipe: Recipe, version: Path) -> Path:
    def push() -> None:
        repository, public = _repository(recipe, place_of(owner)[1]), not recipe.hub_private_repo
        done = push_adapter(owner, repository, version.name, public=public, allow_unredacted=recipe.allow_unredacted)
        launch.tell(f"pushed to {done.push and done.push.url}")

    if recipe.push_to_hub and not Manifest.of(version).refusal:
        try:
            launch.on_main(push)
        except TipoError as error:
            raise NotPushed(version, str(error)) from error
    return version


def _repository(recipe: Recipe, owner: str) -> str:
    return check_repository((recipe.hub_model_id or "").replace("{user}", owner))
