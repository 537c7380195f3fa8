"""What the episode loop needs of a phone."""

from typing import Protocol

from tipo_vlm.actions import Action
from tipo_vlm.screen import Screen


class Device(Protocol):
    def observe(self) -> Screen: ...

    def act(self, action: Action) -> None:
        """Carry out an action. One that does not touch the phone, such as `Mask` or `Finish`, changes no app."""
