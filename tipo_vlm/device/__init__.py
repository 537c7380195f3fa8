"""What the episode loop needs of a phone, and how that can fail. The adb driver is `device.phone.AdbPhone`."""

from collections.abc import Callable
from typing import Protocol

from pydantic import Field

from tipo_vlm.actions import Action, TypeText
from tipo_vlm.screen import Screen
from tipo_vlm.workspace import TipoError

type Holds = Callable[[Screen], bool]
"""Whether a decision still stands on a screen that has changed since it was made."""


class Device(Protocol):
    def observe(self) -> Screen: ...

    def act(self, action: Action, holds: Holds | None = None) -> None:
        """Carry out an action. One that does not touch the phone, such as `Mask` or `Finish`, changes no app."""


class TypeSecret(TypeText):
    """Text that must stay out of the phone's own log too. It exists only on the way to a phone."""

    text: str = Field(repr=False)


class DeviceError(TipoError):
    """The phone cannot be reached, read or controlled."""


class Unable(DeviceError):
    """The phone is in order, and this one action cannot be done on it."""


class NeedsPerson(DeviceError):
    """The screen is off, locked or protected. Nothing on it has been kept."""


class ScreenChanged(DeviceError):
    """What the action was meant for is no longer there, so nothing was done."""


class Unconfirmed(DeviceError):
    """An action was sent and no reply came: it may or may not have happened."""
