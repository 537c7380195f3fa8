"""Build a user's preference dataset."""

import math
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tipo_vlm.models.manifest import Manifest
from tipo_vlm.models.prompt import MAX_PIXELS, Rendering
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.preferences.card import NAMELESS
from tipo_vlm.preferences.dataset import save_lessons
from tipo_vlm.preferences.labels import Labels
from tipo_vlm.preferences.pairs import from_top_up
from tipo_vlm.preferences.redaction import Redaction
from tipo_vlm.preferences.rows import Shelf
from tipo_vlm.privacy.ocr import Ocr
from tipo_vlm.sim import TEMPLATES, Task, draw_mixed
from tipo_vlm.training.recipes import DEFAULT_DPO, DEFAULT_SFT, DpoRecipe, ModelChoice, Recipe, SftRecipe
from tipo_vlm.trajectories import PLAIN_MIX, Episode, Store
from tipo_vlm.trajectories.provenance import TOP_UP_COLLECTION, Source, trace
from tipo_vlm.users import User, references
from tipo_vlm.workspace import TipoError
from tipo_vlm.workspace.progress import progress

# Past any seed that `tipo collect` takes: instances that the reference has learned by heart would teach little.
_TOP_UP_SEEDS = 2**32
# For each task that opens on a look-alike screen. With none, an adapter gives one answer there, whatever the task.
_LOOKALIKES = 2
_FOR_EACH_TEMPLATE, _LEAST_TOP_UP = 12, 176


def build_pairs(
    user: User, recipe: DpoRecipe | None = None, reference: Path | None = None, parent: Path | None = None
) -> Path:
    """Write the dataset for the recipe's reference, or for the default model if there is no reference yet."""
    recipe, versions = recipe or DpoRecipe.read(DEFAULT_DPO), references(user.workspace)
    check_from_episodes(recipe)
    manifest = None
    if recipe.model_name_or_path and not reference:
        rendering = rendering_of(recipe)
    elif reference or recipe.reference or versions.current_name():
        manifest = Manifest.of(reference or versions.path(recipe.reference))
        rendering = manifest.rendering
    else:
        rendering = square_rendering(SftRecipe.read(DEFAULT_SFT))
    top_up, store = practice_tasks(manifest, recipe, recipe.simulator_tasks, _TOP_UP_SEEDS + recipe.seed), user.store
    alike = [task.template.name for task in top_up if task.template.lookalike]
    drills = practice_tasks(manifest, recipe, recipe.simulator_drills, 4 * _TOP_UP_SEEDS + recipe.seed)
    lookalikes = practice_tasks(manifest, recipe, _LOOKALIKES * len(alike), 2 * _TOP_UP_SEEDS + recipe.seed, alike)
    labels = Labels(user)
    simulated = top_up or drills or any(from_top_up(each.episodes[0]) for each in labels.standing())
    collections = [f"{user.name}/{name}" for name in store.collections()] + [TOP_UP_COLLECTION] * bool(simulated)
    sources, profile, nameless = trace(user.workspace, collections, recipe.redact), user.profile, bool(recipe.redact)
    episodes, redaction = (
        with_progress(store.episodes(), store, sources),
        Redaction(sources, profile, Ocr.of(user.home)),
    )
    with user.workspace.working_for(user.name), tempfile.TemporaryFile(dir=user.home) as file:
        shelf, whole = Shelf(file, rendering, NAMELESS if nameless else user.name), recipe.objective == "trajectory"
        lessons = gather_lessons(
            episodes, profile, top_up, whole, shelf.put, store.get, drills, redaction.lessons, lookalikes, labels
        )
        if not any(not pair.padded for pair in lessons.pairs):
            dropped = "".join(f"; {count} dropped: {reason}" for reason, count in lessons.dropped.items())
            raise TipoError(
                f"{user.name}'s {store.count()} episodes yield no preference pairs{dropped}; "
                "import episodes that hold a privacy decision, or set simulator_tasks above 0"
            )
        return save_lessons(lessons, parent or user.home / "pairs", rendering, user.name, sources, nameless)


def feedback_fingerprint(user: User) -> str:
    """Changes with the user's episodes and labels."""
    return user.store.fingerprint() + Labels(user).fingerprint()


def practice_tasks(
    learned: Manifest | None, recipe: DpoRecipe, count: int | None, seed: int, templates: Sequence[str] = ()
) -> list[Task]:
    """Of the templates that a reference or an adapter learned, in the same mix of wordings and languages."""
    known = [name for name in learned.templates if name in TEMPLATES] if learned else []
    count = max(_LEAST_TOP_UP, _FOR_EACH_TEMPLATE * len(known)) if count is None else count
    return draw_mixed(count, recipe.simulator_mix or (learned.mix if learned else PLAIN_MIX), seed, templates or known)


def check_from_episodes(recipe: Recipe) -> None:
    if recipe.dataset_name:
        raise TipoError("this builds a dataset from the episodes here, so leave dataset_name out of its recipe")


def with_progress(episodes: Iterable[Episode], store: Store, sources: Sequence[Source]) -> Iterator[Episode]:
    """Redaction reads every screenshot, which takes long enough to show."""
    if not (store.count() and any(each.redacted for each in sources)):
        yield from episodes
        return
    with progress("redact", store.count(), "episode") as bar:
        for episode in episodes:
            yield episode
            bar.update()


def rendering_of(choice: ModelChoice) -> Rendering:
    """What the recipe sets, and for the rest what the model's family was trained on."""
    from tipo_vlm.models.loading import load_config

    assert choice.model_name_or_path
    config = load_config(choice.model_name_or_path)
    if not (config.model_type.startswith("qwen") and hasattr(config, "vision_config")):
        return square_rendering(choice)
    # GUI-Owl is a Qwen3-VL, and only its name tells it from one.
    grid = "0-1000" if "gui-owl" in choice.model_name_or_path.lower() else "0-999"
    return Rendering.model_validate(
        {
            "dialect": choice.dialect or "mobile_use",
            "coordinates": choice.coordinates or ("pixels" if config.model_type == "qwen2_5_vl" else grid),
            "image_factor": config.vision_config.patch_size * config.vision_config.spatial_merge_size,
            "max_pixels": choice.max_pixels or (choice.image_size or 0) ** 2 or MAX_PIXELS,
            "tree_tokens": choice.tree_tokens,
        }
    )


def square_rendering(choice: ModelChoice) -> Rendering:
    side = choice.image_size or min(512, math.isqrt(choice.max_pixels or MAX_PIXELS) // 64 * 64)
    given = choice.model_dump(include={"dialect", "coordinates", "tree_tokens"}, exclude_none=True)
    return Rendering(image_size=side, **given)
