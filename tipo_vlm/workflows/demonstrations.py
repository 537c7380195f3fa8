"""Build the dataset that the reference learns from, out of shared episodes and no others."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tipo_vlm.models.prompt import Rendering
from tipo_vlm.preferences import Example, Lessons
from tipo_vlm.preferences.card import CARD, DatasetCard, file_name
from tipo_vlm.preferences.demonstrations import write_demonstrations
from tipo_vlm.preferences.redaction import Redaction
from tipo_vlm.privacy.ocr import Ocr
from tipo_vlm.privacy.watchlist import NO_WATCHLIST
from tipo_vlm.training.recipes import SftRecipe
from tipo_vlm.trajectories import PLAIN_MIX, Store
from tipo_vlm.trajectories.provenance import trace
from tipo_vlm.workflows.pairs import check_from_episodes, rendering_of, with_progress
from tipo_vlm.workspace import SHARED, TipoError, Workspace

DEMONSTRATIONS = "demonstrations"


def build_demonstrations(
    workspace: Workspace, recipe: SftRecipe, folder: Path, rendering: Rendering | None = None
) -> Path:
    check_from_episodes(recipe)
    store, rendering = Store(workspace, SHARED), rendering or rendering_of(recipe)
    names = [f"{SHARED}/{name}" for name in recipe.collections or store.collections()]
    sources = trace(workspace, names, recipe.redact)
    redaction = Redaction(sources, NO_WATCHLIST, Ocr.of(workspace.home(SHARED)))
    dropped: Counter[str] = Counter()
    used: set[str] = set()
    templates: set[str] = set()
    mix: Counter[Any] = Counter()

    def demonstrated() -> Iterator[Example]:
        for episode in with_progress(store.episodes(recipe.collections), store, sources):
            if episode.exemplary:
                used.add(f"{SHARED}/{episode.collection}")
                if spec := episode.sim_task:
                    templates.add(spec.template)
                    mix[f"{spec.split}/{spec.language}"] += 1
                steps = enumerate(episode.steps)
                shown = [Example(episode.id, episode.situation(i), step.action) for i, step in steps if step.teachable]
                lessons = redaction.lessons([episode], Lessons(replay=shown))
                dropped.update(lessons.dropped)
                yield from lessons.replay

    rows = len(write_demonstrations(demonstrated(), rendering, SHARED, folder / file_name(DEMONSTRATIONS, "train")))
    if not rows:
        raise no_demonstrations()
    DatasetCard(
        user=SHARED,
        rendering=rendering,
        collections=tuple(sorted(used)),
        rows={DEMONSTRATIONS: {"train": rows}},
        provenance=tuple(each for each in sources if each.name in used),
        templates=tuple(sorted(templates)),
        mix=PLAIN_MIX if mix.keys() <= PLAIN_MIX.keys() else dict(sorted(mix.items())),
        dropped=dropped,
        nameless=True,
    ).save(folder / CARD)
    return folder


def no_demonstrations() -> TipoError:
    return TipoError("there are no shared demonstrations to train on; run `tipo collect` or `tipo import --shared`")
