"""A user: a profile, a store of episodes, and adapters."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tipo_vlm.privacy.profiles import Profile, load_profile, save_profile
from tipo_vlm.trajectories import Store
from tipo_vlm.users.status import Status
from tipo_vlm.users.versions import Versions
from tipo_vlm.workspace import SHARED, TipoError, Workspace, check_name, lock
from tipo_vlm.workspace.folders import PROFILE

# These name owners and policies in reports.
_RESERVED = (SHARED, "reference", "expert")


@dataclass(frozen=True)
class User:
    workspace: Workspace
    name: str

    @property
    def home(self) -> Path:
        return self.workspace.home(self.name)

    @property
    def profile_path(self) -> Path:
        return self.home / PROFILE

    @property
    def profile(self) -> Profile:
        return load_profile(self.profile_path)

    @property
    def status_path(self) -> Path:
        return self.home / "status.json"

    @property
    def status(self) -> Status | None:
        """None if it is missing or damaged: the next run writes it anew."""
        with suppress(TipoError, FileNotFoundError):
            return Status.load(self.status_path)
        return None

    @property
    def store(self) -> Store:
        return Store(self.workspace, self.name)

    @property
    def adapters(self) -> Versions:
        return Versions(self.home / "adapters", f"{self.name} has no adapter yet; run `tipo user update {self.name}`")


def add_user(workspace: Workspace, name: str, profile: Profile | str | Path = "balanced") -> User:
    """Add a user with a profile: an object, a preset's name or a YAML file."""
    if check_name(name, "user") in _RESERVED:
        raise TipoError(f"the name {name!r} is reserved; choose another")
    profile = profile if isinstance(profile, Profile) else load_profile(profile)
    user = User(workspace, name)
    with lock(user.profile_path):
        if user.profile_path.exists():
            raise TipoError(f"the user {name!r} exists already; to change their profile, edit {user.profile_path}")
        save_profile(profile, user.profile_path)
    return user


def list_users(workspace: Workspace) -> list[User]:
    return [User(workspace, path.parent.name) for path in sorted(workspace.users.glob(f"*/{PROFILE}"))]


def get_user(workspace: Workspace, name: str) -> User:
    users = {user.name: user for user in list_users(workspace)}
    if name not in users:
        known = f" (known: {', '.join(list(users)[:10])})" if users else ""
        raise TipoError(f"unknown user {name!r}{known}; add one with `tipo user add NAME`")
    return users[name]
