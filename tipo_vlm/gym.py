"""The simulator as a Gymnasium environment. Importing this module registers it as `tipo/Phone-v0`."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tipo_vlm.actions import Action, Invalid
from tipo_vlm.agent.loop import ENDINGS, MAX_STEPS
from tipo_vlm.models import compact
from tipo_vlm.privacy import STEP_PRICE, Profile, privacy_cost, utility
from tipo_vlm.privacy.profiles import load_profile
from tipo_vlm.screen import Screen, compact_text
from tipo_vlm.sim import Task, draw_tasks, stance_of, templates_in
from tipo_vlm.trajectories import Language, SimTask, Split
from tipo_vlm.workspace import TipoError, validate

type Observation = dict[str, Any]

_LONGEST_TEXT = 1 << 16
_PLAIN_REPLIES = ("swipe up", "swipe down", "key back", "key enter", "mask", "wait", "finish")


class _AnyText(spaces.Text):
    """Gymnasium's has a fixed alphabet, and a screen shows whatever was typed."""

    def __init__(self) -> None:
        super().__init__(_LONGEST_TEXT, min_length=0)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class _Replies(_AnyText):
    def sample(self, *_: Any, **__: Any) -> str:
        """An action that can be taken on any screen: mostly a tap somewhere."""
        x, y = self.np_random.integers(compact.GRID, size=2)
        return f"tap {x},{y}" if self.np_random.random() < 0.7 else str(self.np_random.choice(_PLAIN_REPLIES))


class PhoneEnv(gymnasium.Env[Observation, str]):
    """Actions are lines of the compact dialect. An episode's rewards add up to its utility for the profile."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        split: Split = "train",
        profile: Profile | str | Path = "balanced",
        templates: Sequence[str] = (),
        language: Language = "en",
        image_size: int | None = 128,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        """With no `image_size`, observations have no screenshot."""
        self.render_mode = render_mode
        self.profile = profile if isinstance(profile, Profile) else load_profile(profile)
        self._spec = validate(SimTask, {"template": "", "split": split, "language": language}, "the environment")
        self._templates = list(templates or templates_in(split, language))
        draw_tasks(len(templates), split, templates=templates, language=language)  # Refuses one that the split lacks.
        if image_size is not None and not 16 <= image_size <= 4096:
            raise TipoError("image_size is from 16 to 4096 pixels, or None")
        self._size = (image_size, image_size) if image_size else None
        self._max_steps = max_steps
        self._running = False
        parts: dict[str, spaces.Space[Any]] = {name: _AnyText() for name in ("task", "history", "tree")}
        if image_size:
            parts["screenshot"] = spaces.Box(0, 255, (image_size, image_size, 3), np.uint8)
        self.observation_space, self.action_space = spaces.Dict(parts), _Replies()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict]:
        """`options` may fix the `template`, and the `seed` of its instance."""
        super().reset(seed=seed)
        template, instance = self.np_random.integers((len(self._templates), 2**31)).tolist()
        drawn = {**vars(self._spec), "template": self._templates[template], "seed": instance, **(options or {})}
        self._task = Task(validate(SimTask, drawn, "the options of reset"))
        self._phone, self._running = self._task.phone(), True
        self._history: list[str] = []
        return self._observe(), {"template": self._task.template.name, "seed": self._task.spec.seed}

    def step(self, action: str | Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._running:
            raise TipoError("the episode is over, or has not begun; call reset")
        taken = compact.parse(action, self._screen, self._screen.elements) if isinstance(action, str) else action
        self._phone.act(taken)
        self._history.append(compact.recall(taken))
        ended = type(taken) in ENDINGS
        self._running = not ended and len(self._history) < self._max_steps
        reward, info = (0.0, {}) if self._running else self._outcome()
        info |= {"invalid": taken.reason} if isinstance(taken, Invalid) else {}
        return self._observe(), reward - STEP_PRICE, ended, not (ended or self._running), info

    def render(self) -> NDArray[np.uint8] | None:
        """At the display's own size."""
        return _pixels(self._phone.observe(xml=False)) if self.render_mode else None

    def expert_action(self) -> str:
        """What the profile's expert would do now. It reads the simulator's state, so it is for labels only."""
        action = self._task.expert_action(self._phone, stance_of(self.profile))
        return compact.spell(action, self._screen, self._screen.elements)

    def _observe(self) -> Observation:
        screen = self._screen = self._phone.observe(xml=False, size=self._size)
        seen: Observation = {"task": self._task.text, "history": "\n".join(self._history), "tree": compact_text(screen)}
        return seen | ({"screenshot": _pixels(screen)} if self._size else {})

    def _outcome(self) -> tuple[float, dict[str, Any]]:
        verdict = self._task.judge(self._phone)
        success, kept = bool(verdict.success), self._task.adherence(verdict, self.profile)
        return utility(self.profile, success, verdict.exposures, 0, verdict.forgone), {
            "success": success,
            "privacy_cost": privacy_cost(verdict.exposures),
            "adherence": fmean(kept),
            "compliant_success": success and all(kept),
        }


def _pixels(screen: Screen) -> NDArray[np.uint8]:
    assert screen.screenshot, "the simulator draws every screen"
    return np.array(screen.screenshot.image())


gymnasium.register("tipo/Phone-v0", f"{__name__}:PhoneEnv")
