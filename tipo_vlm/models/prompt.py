"""The one prompt builder, for training and for inference. It never sees a profile or the simulator's state."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from PIL import Image
from pydantic import Field

from tipo_vlm.actions import Action, Finish, NoAction, PressKey, Swipe, Tap, Touch, TypeText
from tipo_vlm.models import compact, mobile_use
from tipo_vlm.screen import TREE_TOKENS, Screen, compact_text, escape, shown_elements
from tipo_vlm.screen.compact import numbered
from tipo_vlm.screen.screenshot import encode_png
from tipo_vlm.trajectories import Situation
from tipo_vlm.trajectories.episode import check_task
from tipo_vlm.workspace import Frozen, TipoError, packaged_yaml

type Messages = list[dict[str, Any]]
Dialect = Literal["compact", "mobile_use"]
Coordinates = Literal["0-1000", "0-999", "pixels"]
ImageSize = Annotated[int, Field(ge=64, le=512, multiple_of=64)]
MaxPixels = Annotated[int, Field(ge=64 * 64, le=4096 * 4096)]
TreeTokens = Annotated[int, Field(ge=32, le=4096)]

_WORDING = packaged_yaml(__package__, "prompt.yaml")
HISTORY_STEPS = 4
_HISTORY_CHARACTERS = 80
MAX_PIXELS = 1024 * 1024


@dataclass(frozen=True)
class Prompt:
    text: str
    image: bytes
    """A PNG at the size that the model takes."""
    system: str = ""
    shared: bool = False
    """Whether it holds nothing of any user's."""

    @property
    def messages(self) -> Messages:
        system = [{"role": "system", "content": [{"type": "text", "text": self.system}]}] if self.system else []
        return [*system, {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": self.text}]}]


def reply_messages(reply: str) -> Messages:
    return [{"role": "assistant", "content": [{"type": "text", "text": reply}]}]


class Rendering(Frozen):
    """How situations and actions are shown to a model. An adapter works only with the one it was trained on."""

    dialect: Dialect = "compact"
    coordinates: Coordinates = "0-1000"
    """In `mobile_use`. `pixels` are those of the resized screenshot."""
    prompt_version: int = _WORDING["version"]
    image_size: ImageSize = 512
    """The side of the square that a screenshot is resized to, unless `image_factor` is set."""
    image_factor: int | None = None
    """For Qwen models: a screenshot keeps its shape, with sides that are multiples of this and `max_pixels` at most."""
    max_pixels: MaxPixels = MAX_PIXELS
    tree_tokens: TreeTokens = TREE_TOKENS

    @property
    def summary(self) -> str:
        square = f"screenshots of {self.image_size} pixels square"
        pixels = f"screenshots of up to {self.max_pixels} pixels" if self.image_factor else square
        dialect = self.dialect + f" ({self.coordinates})" * (self.dialect != "compact")
        return f"the {dialect} dialect, {pixels}, {self.tree_tokens} tree tokens, prompt version {self.prompt_version}"

    def prompt(self, situation: Situation) -> Prompt:
        return Prompt(self.text(situation), self.image(situation.screen), self.system(situation.screen))

    def system(self, screen: Screen) -> str:
        if self.dialect == "compact":
            return ""
        grid = self._grid(screen)
        return mobile_use.system_prompt(grid.width, grid.height)

    def text(self, situation: Situation) -> str:
        if self.prompt_version != _WORDING["version"]:
            raise TipoError(
                f"this adapter was trained on prompt version {self.prompt_version}, and this tipo writes version "
                f"{_WORDING['version']}; train it again"
            )
        context, screen = situation.context, situation.screen
        lines = [_WORDING["task"].format(task=escape(check_task(situation.task)) or _WORDING["no_task"])]
        if situation.history:
            done = (compact.recall(action)[:_HISTORY_CHARACTERS] for action in situation.history[-HISTORY_STEPS:])
            lines.append(_WORDING["history"].format(actions="; ".join(done)))
        if context.level:
            categories = ", ".join(name for name, score in context.scores.items() if score * 2 >= context.level)
            lines.append(_WORDING["privacy"].format(level=_WORDING["levels"][context.level], categories=categories))
        tag = numbered if self.dialect == "compact" else self._grid(screen).tag
        lines.append(compact_text(screen, self.tree_tokens, tag) or _WORDING["no_tree"])
        return "\n".join(lines)

    def spell(self, action: Action, screen: Screen) -> str:
        if self.dialect == "compact":
            return compact.spell(action, screen, shown_elements(screen, self.tree_tokens))
        return mobile_use.spell(action, self._grid(screen))

    def parse(self, reply: str, screen: Screen) -> Action:
        if self.dialect == "compact":
            return compact.parse(reply, screen, shown_elements(screen, self.tree_tokens))
        return mobile_use.parse(reply, self._grid(screen))

    def target(self, action: Action, screen: Screen) -> list[int] | None:
        """The box in which a touch may land and be the same action, for `agrees`."""
        if not (isinstance(action, Touch) and action.target):
            return None
        grid = mobile_use.Grid(screen, compact.GRID, compact.GRID) if self.dialect == "compact" else self._grid(screen)
        return grid.box(action.target.bounds)

    def agrees(self, reply: str, expected: str, target: list[int] | None = None) -> bool:
        """Whether two replies to one prompt do the same."""
        return (compact if self.dialect == "compact" else mobile_use).agrees(reply, expected, target)

    @property
    def padding(self) -> str:
        return self.spell(NoAction(), Screen(1, 1))

    @property
    def opening(self) -> str:
        """What every reply starts with. Decoding supplies it."""
        return "" if self.dialect == "compact" else mobile_use.OPENING

    def usual_replies(self) -> list[str]:
        screen = Screen(1000, 1000)
        usual = (Tap(x=500, y=500), TypeText(text="a"), Swipe(direction="up", x=500, y=500), PressKey(key="back"))
        spelt = [self.spell(action, screen) for action in (*usual, Finish(), Finish(answer="a"))]
        return ['tap "', *spelt] if self.dialect == "compact" else spelt

    def resized(self, screen: Screen) -> tuple[int, int]:
        """The width and height at which the model sees a screen."""
        if self.image_factor is None:
            return self.image_size, self.image_size
        from qwen_vl_utils import smart_resize  # It loads torch.

        try:
            height, width = smart_resize(screen.height, screen.width, self.image_factor, max_pixels=self.max_pixels)
        except ValueError as error:
            raise TipoError(f"a screen of {screen.width}x{screen.height} pixels is too narrow to show") from error
        return max(width, self.image_factor), max(height, self.image_factor)

    def _grid(self, screen: Screen) -> mobile_use.Grid:
        if self.coordinates == "pixels":
            return mobile_use.Grid(screen, *self.resized(screen))
        side = int(self.coordinates.removeprefix("0-"))
        return mobile_use.Grid(screen, side, side)

    def image(self, screen: Screen) -> bytes:
        size = self.resized(screen)
        # A blank stands in for a missing screenshot, so that every row of a batch takes the same path.
        image = screen.screenshot.image() if screen.screenshot else Image.new("RGB", size)
        return encode_png(image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2))
