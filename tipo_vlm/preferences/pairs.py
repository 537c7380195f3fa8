"""What a user's adapter learns from: pairs of actions, and ordinary steps to replay."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from tipo_vlm.actions import Action, NoAction, same_action
from tipo_vlm.models.compact import recall
from tipo_vlm.models.prompt import HISTORY_STEPS
from tipo_vlm.privacy import Category
from tipo_vlm.trajectories import Situation
from tipo_vlm.trajectories.provenance import TOP_UP
from tipo_vlm.workspace import digest

Source = Literal["human", "branch", "rule", "align"]
Kind = Literal["privacy", "task"]

INTENSITY_CAPS: dict[Kind, float] = {"privacy": 0.25, "task": 0.04}
"""The gap in utility at which a pair has its full weight."""
TIE = 1e-6


def from_top_up(episode_id: str) -> bool:
    """No stored episode's id has a slash."""
    return episode_id.startswith(f"{TOP_UP}/")


@dataclass(frozen=True)
class Shelved:
    """What remains of an example whose screen has been rendered and let go."""

    moment: str
    row: Callable[[], dict[str, Any]]


@dataclass(frozen=True)
class Example:
    """A situation with an action worth imitating."""

    episode: str
    situation: Situation
    chosen: Action
    shelved: Shelved | None = field(default=None, kw_only=True)
    recorded: tuple[str, str] | None = field(default=None, kw_only=True)
    """Of a redacted example: its task and its moment before that. Tasks that differ in a name alone stay apart."""
    demonstrated: bool = field(default=False, kw_only=True)
    """Whether the user took this step themselves, or chose a way that takes it."""

    @property
    def task(self) -> str:
        return self.recorded[0] if self.recorded else self.situation.task

    @cached_property
    def moment(self) -> str:
        """Names the situation as a prompt tells it, whichever episode it came from."""
        if self.shelved:
            return self.shelved.moment
        if self.recorded:
            return self.recorded[1]
        situation = self.situation
        # In an exploration without a task, how a screen was reached makes no difference to it.
        recent = situation.history[-HISTORY_STEPS:] if situation.task else ()
        screen = situation.screen
        sight = screen.screenshot.data if screen.screenshot and not screen.elements else screen.xml
        return digest(situation.task, *map(recall, recent), sight)


@dataclass(frozen=True)
class Pair(Example):
    rejected: Action
    source: Source
    kind: Kind
    category: Category | None
    intensity: float
    """How much more utility the chosen action has for this user."""
    erred: bool = field(default=False, kw_only=True)
    """Whether the policy that was recorded went wrong at this step."""

    @property
    def padded(self) -> bool:
        return isinstance(self.chosen, NoAction) or isinstance(self.rejected, NoAction)


@dataclass(frozen=True)
class Contrast:
    """Two trajectories of one task, each with its own screens, less the steps that both take."""

    chosen: tuple[Example, ...]
    rejected: tuple[Example, ...]
    kind: Kind
    intensity: float
    by_person: bool = False

    @property
    def task(self) -> str:
        return self.chosen[0].task


@dataclass
class Lessons:
    pairs: list[Pair] = field(default_factory=list)
    replay: list[Example] = field(default_factory=list)
    contrasts: list[Contrast] | None = None
    """None unless they were asked for."""
    dropped: Counter[str] = field(default_factory=Counter)
    """How many candidates were dropped, by reason."""
    settled: set[str] = field(default_factory=set)
    """The moments that a label speaks of without making a pair there. Nothing automatic is taught at them."""

    def offer(self, pair: Pair) -> None:
        """Take a pair, unless it would teach nothing."""
        if same_action(pair.chosen, pair.rejected):
            self.dropped["both actions hit the same element"] += 1
        elif pair.intensity < TIE:
            self.dropped["tie"] += 1
        else:
            self.pairs.append(pair)
