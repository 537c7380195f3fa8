"""Users, and the versions of their adapters and of the reference, on disk."""

from tipo_vlm.users.user import User, add_user, get_user, list_users
from tipo_vlm.users.versions import Versions, references

__all__ = ["User", "Versions", "add_user", "get_user", "list_users", "references"]
