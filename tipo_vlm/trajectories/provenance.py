"""What a dataset or an adapter was made from."""

from collections.abc import Iterable
from typing import Literal

from tipo_vlm.trajectories.store import Store
from tipo_vlm.workspace import Frozen, Workspace

TOP_UP = "top-up"
TOP_UP_COLLECTION = f"simulator/{TOP_UP}"

Redact = bool | Literal["all"]
"""Whether to redact personal data; or `all`, simulator and public data too."""


class Source(Frozen):
    name: str
    """`owner/collection`."""
    kind: Literal["simulator", "public", "personal"]
    license: str | None = None
    credit: str = ""
    redacted: bool = False
    repositories: tuple[str, ...] = ()
    """Those on the Hub that it came through."""

    @property
    def exposed(self) -> bool:
        """Whether it is a person's data as it was recorded."""
        return self.kind == "personal" and not self.redacted


def trace(workspace: Workspace, collections: Iterable[str], redact: Redact = False) -> tuple[Source, ...]:
    """Each `owner/collection` as it is now. One that is gone counts as personal."""
    sources = []
    for name in collections:
        owner, _, collection = name.partition("/")
        origin = (
            {"kind": "simulator"} if name == TOP_UP_COLLECTION else dict(Store(workspace, owner).origin(collection))
        )
        redacted = redact == "all" or (bool(redact) and origin["kind"] == "personal")
        sources.append(Source.model_validate({**origin, "name": name, "redacted": redacted}))
    return tuple(sources)


def through(repository: str, sources: Iterable[Source]) -> tuple[Source, ...]:
    return tuple(
        each.model_copy(update={"repositories": tuple(dict.fromkeys((*each.repositories, repository)))})
        for each in sources
    )


def nameless(sources: Iterable[Source]) -> tuple[Source, ...]:
    """The names of users and collections stay on this machine, and so does all that says whose a personal one is."""
    private = {"credit": "", "repositories": ()}
    return tuple(
        each.model_copy(update={"name": f"{each.kind}/{number}", **(private if each.kind == "personal" else {})})
        for number, each in enumerate(sources, 1)
    )
