"""Routes for browsing episodes."""

from dataclasses import asdict
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter
from fastapi import Query as FromAddress
from fastapi.responses import Response
from pydantic import NonNegativeInt

from tipo_vlm.privacy import CATEGORIES, STEP_PRICE, Exposure, Profile, privacy_cost
from tipo_vlm.privacy.cost import EXPOSURE_COSTS
from tipo_vlm.trajectories import Episode
from tipo_vlm.trajectories.index import Outline
from tipo_vlm.users import get_user
from tipo_vlm.web.frames import Json, frame, inside, screenshot, shown
from tipo_vlm.workflows.browsing import RESULTS, Library, Query, delete_episode
from tipo_vlm.workflows.evaluate import REFERENCE_PROFILE
from tipo_vlm.workspace import SHARED

PAGE = 50
_OTHER_RUNS = 12


class _Paged(Query):
    page: NonNegativeInt = 0


def routes(library: Library) -> APIRouter:
    router, workspace = APIRouter(prefix="/episodes"), library.workspace
    library.find(Query())  # Reads every episode, once, before the page is asked for.

    def load(owner: str, name: str) -> Episode:
        store = library.index(owner).store
        inside(workspace.root, store.path(name))
        return store.get(name)

    @router.get("")
    def listed(query: Annotated[_Paged, FromAddress()]) -> Json:
        found, indexes = library.find(query), library.indexes()
        return {
            "total": len(found),
            "page_size": PAGE,
            "episodes": list(map(_row, found[query.page * PAGE :][:PAGE])),
            "owners": library.owners(),
            "collections": sorted({name for index in indexes for name in index.store.collections()}),
            "categories": CATEGORIES,
            "unreadable": [path for index in indexes for path in index.unreadable][:PAGE],
        }

    @router.get("/{owner}/{name}")
    def detail(owner: str, name: str) -> Json:
        episode = load(owner, name)
        profile = REFERENCE_PROFILE if owner == SHARED else get_user(workspace, owner).profile
        exposures, address = episode.verdict.exposures, f"api/episodes/{quote(owner)}/{quote(name)}/screens"
        steps = [
            {
                **frame(step.screen, f"{address}/{index}", step.context, step.action),
                **asdict(exchange),
                "refused": step.refusal and shown(step.refusal.action),
                "redacted": step.redacted,
                "exposures": [_priced(each, profile) for each in exposures if each.step == index],
            }
            for index, (step, exchange) in enumerate(zip(episode.steps, library.exchanges(episode), strict=True))
        ]
        return {
            **episode.model_dump(include={"owner", "collection", "source", "task", "outcome", "reason"}),
            "id": name,
            "result": RESULTS[episode.verdict.success],
            "cost": privacy_cost(exposures),
            "utility": None if episode.verdict.success is None else episode.utility(profile),
            "forgone": episode.verdict.forgone,
            "lambda": profile.lambda_,
            "step_price": STEP_PRICE,
            "steps": steps,
            "others": list(map(_row, library.other_runs(episode)[:_OTHER_RUNS])),
        }

    @router.get("/{owner}/{name}/screens/{number}")
    def screen(owner: str, name: str, number: int) -> Response:
        return screenshot(workspace, [step.screen for step in load(owner, name).steps], number)

    @router.delete("/{owner}/{name}")
    def delete(owner: str, name: str) -> None:
        delete_episode(library.index(owner).store, name)

    return router


def _row(outline: Outline) -> Json:
    fields = ("id", "owner", "collection", "source", "task", "outcome", "cost", "exposed", "stored")
    return {
        **{name: getattr(outline, name) for name in fields},
        "result": RESULTS[outline.verdict.success],
        "steps": len(outline.moves),
    }


def _priced(exposure: Exposure, profile: Profile) -> Json:
    return {
        **exposure.model_dump(),
        "cost": EXPOSURE_COSTS[exposure.kind],
        "weight": profile.weight(exposure.category),
        "loss": profile.lambda_ * privacy_cost([exposure], profile),
    }
