"""The one prompt builder, for training and for inference. It never sees a profile or the simulator's state."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from PIL import Image
from pydantic import Field

from tipo_vlm.actions import Action
from tipo_vlm.models import compact
from tipo_vlm.screen import TREE_TOKENS, Screen, compact_text, escape, shown_elements
from tipo_vlm.screen.screenshot import encode_png
from tipo_vlm.trajectories import Situation
from tipo_vlm.trajectories.episode import check_task
from tipo_vlm.workspace import Frozen, TipoError, packaged_yaml

Messages = list[dict[str, Any]]
ImageSize = Annotated[int, Field(ge=64, le=512, multiple_of=64)]
TreeTokens = Annotated[int, Field(ge=32, le=4096)]

_WORDING = packaged_yaml(__package__, "prompt.yaml")
HISTORY_STEPS = 4
_HISTORY_CHARACTERS = 80


@dataclass(frozen=True)
class Prompt:
    text: str
    image: bytes
    """A PNG at the size that the model takes."""

    @property
    def messages(self) -> Messages:
        return [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": self.text}]}]


def reply_messages(reply: str) -> Messages:
    return [{"role": "assistant", "content": [{"type": "text", "text": reply}]}]


class Rendering(Frozen):
    """How situations and actions are shown to a model. An adapter works only with the one it was trained on."""

    dialect: Literal["compact"] = "compact"
    prompt_version: int = _WORDING["version"]
    image_size: ImageSize = 512
    """The side of the square that a screenshot is resized to."""
    tree_tokens: TreeTokens = TREE_TOKENS

    def prompt(self, situation: Situation) -> Prompt:
        return Prompt(self.text(situation), self._image(situation.screen))

    def text(self, situation: Situation) -> str:
        if self.prompt_version != _WORDING["version"]:
            raise TipoError(
                f"this adapter was trained on prompt version {self.prompt_version}, and this tipo writes version "
                f"{_WORDING['version']}; train it again"
            )
        context = situation.context
        lines = [_WORDING["task"].format(task=escape(check_task(situation.task)) or _WORDING["no_task"])]
        if situation.history:
            done = (compact.recall(action)[:_HISTORY_CHARACTERS] for action in situation.history[-HISTORY_STEPS:])
            lines.append(_WORDING["history"].format(actions="; ".join(done)))
        if context.level:
            categories = ", ".join(name for name, score in context.scores.items() if score * 2 >= context.level)
            lines.append(_WORDING["privacy"].format(level=_WORDING["levels"][context.level], categories=categories))
        lines.append(compact_text(situation.screen, self.tree_tokens) or _WORDING["no_tree"])
        return "\n".join(lines)

    def spell(self, action: Action, screen: Screen) -> str:
        return compact.spell(action, screen, shown_elements(screen, self.tree_tokens))

    def parse(self, reply: str, screen: Screen) -> Action:
        return compact.parse(reply, screen, shown_elements(screen, self.tree_tokens))

    def _image(self, screen: Screen) -> bytes:
        size = (self.image_size, self.image_size)
        # A blank stands in for a missing screenshot, so that every row of a batch takes the same path.
        image = screen.screenshot.image() if screen.screenshot else Image.new("RGB", size)
        return encode_png(image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2))
