"""Train many users' adapters in one launch, on one loaded base model."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from tipo_vlm.models.manifest import Manifest
from tipo_vlm.training import launch
from tipo_vlm.training.recipes import DpoRecipe
from tipo_vlm.users import User
from tipo_vlm.users.status import Status
from tipo_vlm.workflows.hub_settings import NotPushed, dataset_identity, named_dataset, push_as_asked
from tipo_vlm.workflows.pairs import feedback_fingerprint
from tipo_vlm.workflows.train import Base, update_user
from tipo_vlm.workspace import TipoError, digest


def update_users(users: Sequence[User], recipe: DpoRecipe, again: bool = False) -> Iterator[tuple[User, Status, bool]]:
    """Each user with their status, and whether they were skipped, as they are done with. No failure stops the rest.

    Unless `again`, a user is skipped whose last run ended and had this recipe, reference, profile and feedback.
    """
    if recipe.push_to_hub and len(users) > 1 and "{user}" not in (recipe.hub_model_id or ""):
        raise TipoError("each user needs a repository of their own; put {user} into hub_model_id")
    base = Base(users[0].workspace, recipe)
    for user in users:
        inputs = ""
        try:
            inputs, last = launch.on_main(partial(_inputs_and_status, user, recipe, base))
            if last and not again:
                if last.state == "done" and last.reason:  # Only its push is left to do.
                    push_as_asked(user, recipe, user.adapters.path(last.version))
                    _record(user, last := last.model_copy(update={"reason": ""}))
                yield user, last, True
                continue
            _record(user, Status(state="training", inputs=inputs))
            version = update_user(user, recipe, base=base)
            refusal = Manifest.of(version).refusal
            status = Status(state="refused" if refusal else "done", inputs=inputs, version=version.name, reason=refusal)
        except NotPushed as error:
            status = Status(state="done", inputs=inputs, version=error.version.name, reason=str(error))
        except Exception as error:
            if len(users) == 1 and not isinstance(error, TipoError | OSError):
                raise
            status = Status(state="failed", inputs=inputs, reason=launch.reason_for(error))
        _record(user, status)
        gc.collect()  # A trainer and its optimizer's state refer to each other.
        yield user, status, False


def _inputs_and_status(user: User, recipe: DpoRecipe, base: Base) -> tuple[str, Status | None]:
    """The status only if it is of a run on these inputs, whose adapter is still there."""
    reference = base.reference.name + Manifest.of(base.reference).model_dump_json()
    named, target = named_dataset(recipe, user), [recipe.hub_model_id or ""] * recipe.push_to_hub
    data = dataset_identity(named) if named else feedback_fingerprint(user)
    inputs = digest(recipe.outcome, reference, user.profile.model_dump_json(), data, *target)
    last = user.status
    return inputs, last if last and last.inputs == inputs and last.version in user.adapters.names() else None


def _record(user: User, status: Status) -> None:
    if launch.is_main():
        with suppress(OSError):  # The run's own outcome is still reported, and the next user still trains.
            status.save(user.status_path)
