"""Qwen-family models with random weights, made without a download: tiny for tests, full size for the GPU benchmark."""

from collections.abc import Iterable
from pathlib import Path

import torch
import transformers
from transformers import AutoConfig, AutoModelForImageTextToText, Qwen2Tokenizer, Qwen2VLImageProcessor

from tipo_vlm.workspace import packaged_yaml

_STAND_INS = packaged_yaml(__package__, "stand_ins.yaml")
_VOCABULARY = 4000


def save_stand_in(shape: str, folder: Path, texts: Iterable[str], dtype: torch.dtype = torch.float32) -> str:
    """Write a model of a shape in stand_ins.yaml, with a tokenizer of Qwen's kind that is trained on `texts`."""
    settings = _STAND_INS["shapes"][shape]
    tokenizer = Qwen2Tokenizer().train_new_from_iterator(
        texts, _VOCABULARY, new_special_tokens=_STAND_INS["special_tokens"], show_progress=False
    )
    tokenizer.add_tokens(_STAND_INS["added_tokens"])
    tokenizer.eos_token = "<|im_end|>"
    marks = {"image": "image_pad", "video": "video_pad", "vision_start": "vision_start", "vision_end": "vision_end"}
    ends = {"bos_token_id": tokenizer.pad_token_id, "eos_token_id": tokenizer.eos_token_id}
    config = AutoConfig.for_model(
        settings["model_type"],
        text_config={"vocab_size": len(tokenizer), **ends, **settings["text"]},
        vision_config=dict(settings["vision"]),
        tie_word_embeddings=settings["tied"],
        **{f"{name}_token_id": tokenizer.convert_tokens_to_ids(f"<|{mark}|>") for name, mark in marks.items()},
    )
    torch.manual_seed(0)
    with torch.device("cuda" if torch.cuda.is_available() else "cpu"):
        AutoModelForImageTextToText.from_config(config, dtype=dtype).save_pretrained(folder)
    images = Qwen2VLImageProcessor(patch_size=config.vision_config.patch_size, min_pixels=3136, max_pixels=4096**2)
    processor, videos = (getattr(transformers, name) for name in settings["processors"])
    processor(images, tokenizer, videos(), chat_template=_STAND_INS["chat_template"]).save_pretrained(folder)
    return str(folder)
