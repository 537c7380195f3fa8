"""Routes for users and their profiles."""

from dataclasses import asdict

from fastapi import APIRouter

from tipo_vlm.privacy import Profile
from tipo_vlm.users import add_user, get_user, list_users
from tipo_vlm.web.frames import Json
from tipo_vlm.workflows.browsing import Library
from tipo_vlm.workflows.interview import Interview
from tipo_vlm.workflows.profiles import describe, set_weights
from tipo_vlm.workspace import Frozen


class _NewUser(Frozen):
    name: str


def routes(library: Library) -> APIRouter:
    router, workspace = APIRouter(), library.workspace

    @router.get("/users")
    def users() -> list[str]:
        return [user.name for user in list_users(workspace)]

    @router.post("/users")
    def add(new: _NewUser) -> str:
        return add_user(workspace, new.name).name

    @router.get("/users/{name}/profile")
    def saved(name: str, fitted: bool = False) -> Json:
        user = get_user(workspace, name)
        return in_words(Interview(user).fitted_profile() if fitted else user.profile)

    @router.put("/users/{name}/profile")
    def save(name: str, wanted: Profile) -> Json:
        return in_words(set_weights(get_user(workspace, name), wanted))

    @router.post("/habits")
    def in_words(profile: Profile) -> Json:
        return {"lambda": profile.lambda_, "categories": list(map(asdict, describe(profile)))}

    return router
