"""A loaded vision-language model: its tokens, its image features, its adapters and its replies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

import torch
from peft import PeftModel
from PIL import Image
from transformers import AutoConfig, AutoModelForImageTextToText, AutoProcessor
from transformers.utils import cached_file
from transformers.utils import logging as transformers_logging

from tipo_vlm.models.packing import ATTENTION, Row, image_inputs
from tipo_vlm.models.prompt import Prompt, Rendering, reply_messages
from tipo_vlm.models.tower import encode_in_place
from tipo_vlm.screen.screenshot import decode_image
from tipo_vlm.workspace import TipoError, digest

Dtype = Literal["auto", "float32", "bfloat16"]

_MAX_REPLY_TOKENS = 128
_FINGERPRINT_BLOCKS = 256
_IN_PLACE = ("cpu", torch.float32, "gelu_pytorch_tanh")


@dataclass
class Vlm:
    name: str
    model: Any
    """The transformers model, or the PEFT model around it once an adapter is attached."""
    processor: Any
    rendering: Rendering
    fingerprint: str

    @classmethod
    def load(cls, name: str, rendering: Rendering, dtype: Dtype = "auto") -> Self:
        """Load a base model by Hub id or path, onto the GPU if there is one."""
        transformers_logging.disable_progress_bar()
        try:
            config = AutoConfig.from_pretrained(name)
            if config.model_type != "idefics3":
                raise TipoError(f"{name} is a {config.model_type} model; use SmolVLM, the one family supported")
            model = AutoModelForImageTextToText.from_pretrained(
                name, dtype=choose_dtype(dtype), attn_implementation={"text_config": ATTENTION, "vision_config": "sdpa"}
            )
            processor = load_processor(name, rendering, config)
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise TipoError(f"cannot load the model {name}: {cause} Check its name and the network.") from error
        if torch.cuda.is_available():
            model.to(torch.cuda.current_device())
        source = str(Path(name).resolve()) if Path(name).is_dir() else name
        return cls(source, model, processor, rendering, _fingerprint(Path(cached_file(name, "config.json")).parent))

    def row(self, prompt: Prompt, replies: Sequence[str] = ()) -> Row:
        """The token ids that TRL's collator gives the same messages."""
        opening = self.processor.apply_chat_template(prompt.messages, add_generation_prompt=True)
        image_token = self.processor.image_token
        if opening.count(image_token) != 1:
            raise TipoError(f"a prompt holds the token {image_token} as text; build datasets with `tipo pairs`")
        whole = [self.processor.apply_chat_template(prompt.messages + reply_messages(reply)) for reply in replies]
        texts = [opening.replace(image_token, self._image_tokens), *(text[len(opening) :] for text in whole)]
        prompt_ids, *reply_ids = map(tuple, self.processor.tokenizer(texts, add_special_tokens=False)["input_ids"])
        return Row(prompt_ids, prompt.image, tuple(reply_ids))

    @torch.no_grad()
    def encode_images(self, images: Sequence[bytes]) -> list[torch.Tensor]:
        pixels = self.processor.image_processor([[decode_image(image)] for image in images], return_tensors="pt")
        model = self.model
        if (model.device.type, model.dtype, model.config.vision_config.hidden_act) == _IN_PLACE:
            backbone = (model.get_base_model() if isinstance(model, PeftModel) else model).model
            return list(encode_in_place(backbone, pixels["pixel_values"].flatten(0, 1)))
        return list(model.get_image_features(pixels["pixel_values"].to(model.device)).pooler_output)

    @torch.inference_mode()
    def generate(self, rows: Sequence[Row], features: Sequence[torch.Tensor]) -> list[str]:
        """The greedy reply to each row's prompt, with no constraint on it."""
        tokenizer = self.processor.tokenizer
        batch = tokenizer.pad(
            {"input_ids": [list(row.prompt) for row in rows]}, padding_side="left", return_tensors="pt"
        )
        output = self.model.eval().generate(
            **batch.to(self.model.device),
            mm_encoder_outputs=image_inputs(features),
            max_new_tokens=_MAX_REPLY_TOKENS,
            do_sample=False,
            use_cache=True,
            eos_token_id=tokenizer.convert_tokens_to_ids(self.processor.end_of_utterance_token),
            pad_token_id=tokenizer.pad_token_id,
        )
        replies = output[:, batch["input_ids"].shape[1] :]
        return list(tokenizer.batch_decode(replies, skip_special_tokens=True, clean_up_tokenization_spaces=False))

    @cached_property
    def _image_tokens(self) -> str:
        """What the processor puts in place of an image. Asking it once spares every row its pixel work."""
        blank = Image.new("RGB", (self.rendering.image_size,) * 2)
        ids = self.processor(text=self.processor.image_token, images=[blank], add_special_tokens=False)["input_ids"][0]
        return "".join(self.processor.tokenizer.convert_ids_to_tokens(ids))


def load_processor(name: str, rendering: Rendering, config: Any) -> Any:
    """The model's processor, set to take a prompt's image as it is."""
    processor = AutoProcessor.from_pretrained(name)
    images, size = processor.image_processor, rendering.image_size
    images.do_image_splitting = False
    images.size = type(images.size)(longest_edge=size)
    images.max_image_size = {"longest_edge": size}
    processor.image_seq_len = (size // config.vision_config.patch_size // config.scale_factor) ** 2
    return processor


def choose_dtype(dtype: Dtype) -> torch.dtype:
    """`auto` is bfloat16 where the hardware has it. Emulated, it is several times slower than float32."""
    if dtype != "auto":
        return getattr(torch, dtype)
    if torch.cuda.is_available():
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def _fingerprint(folder: Path) -> str:
    """Blocks from all over the weight files: enough to tell two models apart without reading gigabytes."""
    blocks = []
    for path in sorted(folder.glob("*.safetensors")) or sorted(folder.glob("pytorch_model*.bin")):
        size = path.stat().st_size
        with path.open("rb") as file:
            for block in range(_FINGERPRINT_BLOCKS):
                file.seek(size * block // _FINGERPRINT_BLOCKS)
                blocks.append(file.read(1 << 16))
    return digest(*blocks)
