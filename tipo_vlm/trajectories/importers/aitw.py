"""Android in the Wild as JSON, and Android in the Zoo, which annotates a part of it. Points are (y, x), from 0 to 1."""

import json
from functools import partial
from math import dist
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

from tipo_vlm.actions import Action, Finish, GiveUp, PressKey, Tap, TypeText
from tipo_vlm.screen import Screen
from tipo_vlm.trajectories.importers.gestures import Surface
from tipo_vlm.trajectories.importers.recording import Found, RecordedStep, Recording, one_each
from tipo_vlm.trajectories.importers.source import Source
from tipo_vlm.workspace import TipoError, read_text, validate
from tipo_vlm.workspace.records import parse_json

LAYOUT = "a JSON file for each episode, with the list of its steps"
WILD = "Android in the Wild, Google Research, https://arxiv.org/abs/2307.10088"
ZOO = f"Android in the Zoo, Zhang et al., https://arxiv.org/abs/2403.02713; from {WILD}"

_TYPE, _DUAL_POINT, _COMPLETE, _IMPOSSIBLE = 3, 4, 10, 11
_BARE: dict[int, Action] = {
    5: PressKey(key="back"),
    6: PressKey(key="home"),
    7: PressKey(key="enter"),
    _COMPLETE: Finish(),
    _IMPOSSIBLE: GiveUp(),
}
_TAP_DISTANCE = 0.04

_Point = Annotated[
    tuple[float, float] | None, BeforeValidator(lambda yx: json.loads(yx[:200]) if isinstance(yx, str) else yx)
]


class Gesture(BaseModel):
    code: int = Field(validation_alias=AliasChoices("result_action_type", "results/action_type", "action"))
    text: str | None = Field(None, validation_alias=AliasChoices("result_action_text", "results/type_action", "text"))
    touch: _Point = Field(None, validation_alias=AliasChoices("result_touch_yx", "results/yx_touch", "touch_yx"))
    lift: _Point = Field(None, validation_alias=AliasChoices("result_lift_yx", "results/yx_lift", "lift_yx"))

    @property
    def success(self) -> bool | None:
        """What it says of its episode, as the last step."""
        return {_COMPLETE: True, _IMPOSSIBLE: False}.get(self.code)

    def action(self, screen: Screen) -> Action:
        if self.code == _DUAL_POINT and self.touch and self.lift:
            surface, start, end = Surface(screen, "0-1"), self.touch[::-1], self.lift[::-1]
            return surface.touch(Tap, start) if dist(start, end) <= _TAP_DISTANCE else surface.stroke(start, end)
        if self.code == _TYPE and self.text is not None:
            return TypeText(text=self.text)
        if self.code not in _BARE:
            raise TipoError(f"its action type {self.code} is unknown, or lacks its points or its text")
        return _BARE[self.code]


class _Step(BaseModel, extra="allow", coerce_numbers_to_str=True):
    episode_id: str = ""
    step_id: int = 0
    instruction: str = Field(validation_alias=AliasChoices("instruction", "goal_info"))
    image_path: str = ""


class _Episode(BaseModel):
    steps: list[_Step] = Field(min_length=1)


def find(source: Source, credit: str = WILD) -> Found:
    return one_each(source.records(".json"), partial(read, source), credit=credit)


def read(source: Source, path: Path) -> Recording:
    text = read_text(path, max_megabytes=64)
    if not text.lstrip().startswith("["):
        raise TipoError("it is not a JSON list of steps; TFRecord files have to be converted first")
    episode = validate(_Episode, parse_json(f'{{"steps":{text}}}', path.name), path.name)
    steps = sorted(episode.steps, key=lambda step: step.step_id)
    if len({step.episode_id for step in steps}) > 1:
        raise TipoError("it holds steps of several episodes; give each episode a file of its own")
    recording = Recording(steps[0].instruction)

    def read_step(step: Any) -> RecordedStep:
        gesture = validate(Gesture, step.model_extra, "its action")
        recording.success = gesture.success
        screen = source.screen(step.image_path, path.parent)
        return RecordedStep(screen, gesture.action(screen))

    return recording.read_steps(path, steps, read_step)
