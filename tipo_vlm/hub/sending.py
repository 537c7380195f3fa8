"""The one way out to the Hub."""

from datetime import UTC, datetime

from huggingface_hub import CommitOperationAdd, CommitOperationDelete

from tipo_vlm.hub.parcels import Parcel
from tipo_vlm.hub.pushes import Push, note_push, readable_pushes
from tipo_vlm.hub.repositories import RECORD, address, allowed
from tipo_vlm.workspace import TipoError, Workspace
from tipo_vlm.workspace.hub_client import files_in, hub


def send(parcel: Parcel, repository: str, workspace: Workspace, owner: str, public: bool = False) -> Push:
    """Into a private repository, which is made if need be; or with `public`, into a public one too."""
    where = address(parcel.kind, repository)
    home = workspace.home(owner)
    with hub(repository) as api:
        api.create_repo(**where, private=not public, exist_ok=True)
        # `private` does nothing to a repository that exists already.
        found = api.repo_info(**where)
        if found.private is not True and not public:
            raise TipoError(f"{repository} is public, and nothing was pushed; make it private, or pass --public")
        there = files_in(found) - {".gitattributes"}
        if RECORD not in there and there - {"README.md"}:
            raise TipoError(f"{repository} holds files that are not tipo's, and nothing was pushed; choose a new name")
        names = [item.name for item in parcel.items]
        changes = [CommitOperationDelete(name) for name in sorted(there - set(names)) if allowed(parcel.kind, name)]
        push = Push(
            repository=repository,
            kind=parcel.kind,
            endpoint=api.endpoint,
            private=found.private is True,
            unredacted=any(each.exposed for each in parcel.sources),
            version=parcel.version,
            time=datetime.now(UTC).replace(microsecond=0),
        )
        for other in set(workspace.homes()) - {home}:
            if there and any(map(push.same_place, readable_pushes(other))):
                raise TipoError(
                    f"{repository} holds the {parcel.kind} of {other.name}, and nothing was pushed; choose a new name"
                )
        note_push(home, push)  # Beforehand: an upload that breaks off may still have left something there.
        additions = [CommitOperationAdd(name, parcel.folder / name) for name in names]
        commit = api.create_commit(
            **where, operations=[*changes, *additions], commit_message=f"Update the {parcel.kind}"
        )
    done = push.model_copy(update={"commit": commit.oid})
    note_push(home, done, replacing=push)
    return done
