"""A loaded vision-language model: its tokens, its image features and its layers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Self

import torch
import transformers
from peft import PeftModel
from PIL import Image

from tipo_vlm.models.families import Family, family_of, image_size
from tipo_vlm.models.language import Language
from tipo_vlm.models.loading import Dtype, load_model, load_processor
from tipo_vlm.models.packing import Packed, Row, Segment, Tokens, pack
from tipo_vlm.models.prompt import Prompt, Rendering, reply_messages
from tipo_vlm.screen.screenshot import decode_image
from tipo_vlm.workspace import TipoError, digest

_COMPUTATION = 2
"""Raise this with any change to what is computed from a row: cached values are keyed by it."""


@dataclass
class Vlm:
    name: str
    model: Any
    """The transformers model, or the PEFT model around it once an adapter is attached."""
    processor: Any
    rendering: Rendering
    fingerprint: str
    _image_tokens: dict[tuple[int, int], str] = field(default_factory=dict, init=False)
    setting: str = field(init=False)
    """Names all that a cached value depends on, besides its row and the adapter."""

    def __post_init__(self) -> None:
        configs = (self.base.config.to_json_string(), self.processor.image_processor.to_json_string())
        arithmetic = (_COMPUTATION, transformers.__version__, self.base.dtype, self.quantized, self.device.type)
        self.setting = digest(self.fingerprint, *configs, repr(arithmetic))

    @classmethod
    def load(
        cls, name: str, rendering: Rendering, dtype: Dtype = "auto", load_in_4bit: bool = False, on_cpu: bool = False
    ) -> Self:
        """Load a base model by Hub id or path, onto the GPU if there is one."""
        source, model, fingerprint = load_model(name, dtype, load_in_4bit, on_cpu)
        return cls(source, model, load_processor(name, rendering, model.config), rendering, fingerprint)

    @property
    def base(self) -> Any:
        return self.model.get_base_model() if isinstance(self.model, PeftModel) else self.model

    @property
    def device(self) -> torch.device:
        return torch.device(self.base.get_input_embeddings().weight.device)

    @property
    def quantized(self) -> bool:
        return bool(getattr(self.base, "is_loaded_in_4bit", False))

    @cached_property
    def family(self) -> Family | None:
        return family_of(self.base.config)

    @cached_property
    def language(self) -> Language:
        return Language(self.base)

    def shard(self, device: torch.device) -> None:
        """From the CPU: a share of each language layer goes to this process's device, and all the rest."""
        self.language.shard(device)
        self.model.to(device)
        self.__post_init__()

    def rows(self, prompt: Prompt, replies: Sequence[str]) -> list[Row]:
        """A row for each reply, with the token ids that TRL's collator gives the same messages.

        Prose before a tool call counts as prompt, so that it stays out of every loss.
        """
        row, prompt = self._prompt_row(prompt), replace(prompt, text=self._as_text(prompt.text))
        rows = []
        for reply in replies:
            text = self.processor.apply_chat_template(prompt.messages + reply_messages(self._as_text(reply)))
            if not text.startswith(row.text):
                raise TipoError(f"the chat template of {self.name} rewrites a prompt once it has a reply; use another")
            prose, opening, call = text[len(row.text) :].partition(self.rendering.opening or "\0")
            said = (self._encode(prose), self._encode(opening + call)) if opening else ((), self._encode(prose))
            rows.append(replace(row, prompt=row.prompt + said[0], reply=said[1]))
        return rows

    def unanswered(self, prompt: Prompt) -> Row:
        """The prompt, and what every reply in the dialect opens with."""
        row = self._prompt_row(prompt)
        return replace(row, prompt=row.prompt + self._encode(self.rendering.opening))

    def reply_text(self, tokens: Sequence[int]) -> str:
        """The reply of which `tokens` were generated after `unanswered`."""
        said = tokens[: tokens.index(self.end_token)] if self.end_token in tokens else tokens
        decode = partial(self.processor.tokenizer.decode, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        return self.rendering.opening + str(decode(said))

    def greedy(self, max_tokens: int) -> dict[str, Any]:
        """The arguments of transformers' `generate` that decode as we do."""
        ends = {"eos_token_id": self.end_token, "pad_token_id": self.end_token}
        return {"max_new_tokens": max_tokens, "do_sample": False, "repetition_penalty": 1.0, "use_cache": True, **ends}

    @cached_property
    def end_token(self) -> int:
        """What the chat template closes a reply with."""
        tokenizer = self.processor.tokenizer
        text = self.processor.apply_chat_template(Prompt("", b"").messages + reply_messages("wait"))
        closing = (each for each in self._encode(text.rpartition("wait")[2]) if each in tokenizer.added_tokens_decoder)
        return int(next(closing, tokenizer.eos_token_id))

    @cached_property
    def usual_replies(self) -> list[int]:
        """The dialect's fixed words, as tokens that follow a prompt's last."""
        asked = self.processor.apply_chat_template(Prompt("", b"").messages, add_generation_prompt=True)
        tokens: list[int] = []
        for reply in self.rendering.usual_replies():
            whole = self.processor.apply_chat_template(Prompt("", b"").messages + reply_messages(reply))
            tokens += (*self._encode(asked)[-3:], *self._encode(whole[len(asked) :]))
        return tokens

    def pack(self, rows: Sequence[Row], known: dict[Tokens, Segment] | None = None) -> Packed:
        assert self.family
        positions = partial(self.family.positions, self.base.model)
        return pack(rows, self.base.config.image_token_id, positions, self.device.type == "cpu", known)

    def process(self, text: str, image: bytes) -> Any:
        return self.processor(
            text=[text], images=[[decode_image(image)]], add_special_tokens=False, return_tensors="pt"
        )

    @torch.no_grad()
    def encode_images(self, images: Sequence[bytes]) -> list[torch.Tensor]:
        assert self.family
        pixels = self.processor.image_processor([[decode_image(image)] for image in images], return_tensors="pt")
        return self.family.encode(self.base.model, pixels.to(self.device))

    def _prompt_row(self, prompt: Prompt) -> Row:
        messages = replace(prompt, text=self._as_text(prompt.text)).messages
        text = self.processor.apply_chat_template(messages, add_generation_prompt=True)
        if self.family is None:
            tokens = tuple(self.process(text, prompt.image)["input_ids"][0].tolist())
        else:
            tokens = self._encode(text.replace(self.processor.image_token, self._tokens_for(image_size(prompt.image))))
        return Row(tokens, prompt.image, text=text, shared=prompt.shared)

    def _as_text(self, text: str) -> str:
        """The prompt builder escapes tokens that open with `<`. Some models have others, such as `[INST]`."""
        return self._markers.sub(lambda found: f"\\u{ord(found[0][0]):04x}{found[0][1:]}", text)

    @cached_property
    def _markers(self) -> re.Pattern[str]:
        added = self.processor.tokenizer.added_tokens_decoder.values()
        special = [re.escape(each.content) for each in added if each.special and "tool_call" not in each.content]
        return re.compile("|".join(special) or "(?!)")

    def _tokens_for(self, size: tuple[int, int]) -> str:
        """What the processor puts in place of an image. Asking it once spares every row its pixel work."""
        if size not in self._image_tokens:
            blank = Image.new("RGB", size)
            ids = self.processor(text=self.processor.image_token, images=[blank], add_special_tokens=False)["input_ids"]
            self._image_tokens[size] = "".join(self.processor.tokenizer.convert_ids_to_tokens(ids[0]))
        return self._image_tokens[size]

    def _encode(self, text: str) -> Tokens:
        return tuple(self.processor.tokenizer.encode(text, add_special_tokens=False))
