"""Build a user's preference dataset."""

from pathlib import Path

from tipo_vlm.models.manifest import Manifest
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.preferences.dataset import save_lessons
from tipo_vlm.preferences.gather import TOP_UP
from tipo_vlm.sim import TEMPLATES, draw_tasks
from tipo_vlm.training.recipes import DEFAULT_DPO, DEFAULT_SFT, DpoRecipe, SftRecipe
from tipo_vlm.users import User, references
from tipo_vlm.workspace import TipoError

# Past any seed that `tipo collect` takes: instances that the reference has learned by heart would teach little.
_TOP_UP_SEEDS = 2**32


def build_pairs(user: User, recipe: DpoRecipe | None = None) -> Path:
    """Write the dataset for the recipe's reference, or for the default model if there is no reference yet."""
    recipe = recipe or DpoRecipe.read(DEFAULT_DPO)
    versions = references(user.workspace)
    if recipe.reference or versions.current_name():
        manifest = Manifest.of(versions.path(recipe.reference))
        rendering, templates = manifest.rendering, [name for name in manifest.templates if name in TEMPLATES]
    else:
        rendering, templates = SftRecipe.read(DEFAULT_SFT).rendering, []
    top_up = draw_tasks(recipe.simulator_tasks, "train", _TOP_UP_SEEDS + recipe.seed, templates)
    lessons = gather_lessons(user.store.episodes(), user.profile, top_up)
    if not any(not pair.padded for pair in lessons.pairs):
        dropped = "".join(f"; {count} dropped: {reason}" for reason, count in lessons.dropped.items())
        raise TipoError(
            f"{user.name}'s {user.store.count()} episodes yield no preference pairs{dropped}; "
            "import episodes that hold a privacy decision, or set simulator_tasks above 0"
        )
    collections = [f"{user.name}/{name}" for name in user.store.collections()] + [f"simulator/{TOP_UP}"] * bool(top_up)
    return save_lessons(lessons, user.home / "pairs", rendering, user.name, collections)
