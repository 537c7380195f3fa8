import json
import shutil
import subprocess
import sys

import pytest
import torch
from peft import PeftModel
from safetensors.torch import load_file, save_file
from transformers import AutoModelForImageTextToText, AutoProcessor

from tests.samples import screen_of, situation_of
from tipo_vlm.models.decoding import Decoder
from tipo_vlm.models.lora import WEIGHTS, load_adapted
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.models.scoring import Scorer
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.screen.screenshot import decode_image
from tipo_vlm.workspace import TipoError


@pytest.fixture(scope="module")
def vlm(tiny_reference):
    return load_adapted(tiny_reference, "float32")


def prompt_of(vlm, *labels, colour="white", **situation):
    return vlm.rendering.prompt(situation_of(screen_of(*labels, colour=colour), **situation))


@torch.no_grad()
def logp(vlm, prompt):
    return Scorer(vlm).scores(vlm.rows(prompt, ["finish"])).logps.item()


def test_a_different_screenshot_changes_the_log_probs(vlm):
    white, same, red = (logp(vlm, prompt_of(vlm, "[OK]", colour=colour)) for colour in ("white", "white", "red"))
    assert white == same
    assert abs(white - red) > 1e-3


def test_plain_peft_loads_our_adapter_on_the_stock_model_and_replies_the_same(vlm, tiny_model, tiny_reference):
    prompts = [prompt_of(vlm, "[OK]"), prompt_of(vlm, "A much longer screen", "[Allow]", "[Deny]", colour="blue")]
    ours = Decoder(vlm).replies(prompts)

    processor = AutoProcessor.from_pretrained(tiny_reference)
    model = PeftModel.from_pretrained(AutoModelForImageTextToText.from_pretrained(tiny_model), tiny_reference)
    for prompt, reply in zip(prompts, ours, strict=True):
        text = processor.apply_chat_template(prompt.messages, add_generation_prompt=True)
        inputs = processor(text=text, images=[decode_image(prompt.image)], return_tensors="pt")
        assert tuple(inputs["input_ids"][0].tolist()) == vlm.unanswered(prompt).prompt
        output = model.generate(**inputs, max_new_tokens=8, do_sample=False)[0, inputs["input_ids"].shape[1] :]
        assert reply.startswith(processor.decode(output, skip_special_tokens=True))
        with torch.no_grad():
            adapted = model(**inputs).logits
            with model.disable_adapter():
                assert not torch.allclose(adapted, model(**inputs).logits, atol=1e-3)


def test_the_adapter_touches_the_language_model_only(tiny_reference):
    weights = load_file(tiny_reference / WEIGHTS)
    assert len(weights) == 2 * 7 * 2
    assert all(".text_model." in name and weight.dtype == torch.float32 for name, weight in weights.items())


@pytest.mark.filterwarnings("ignore:Found missing adapter keys")
def test_an_adapter_whose_keys_do_not_match_is_an_error(tiny_reference, tmp_path):
    adapter = shutil.copytree(tiny_reference, tmp_path / "adapter")
    renamed = {
        name.replace("text_model", "language_model"): each for name, each in load_file(adapter / WEIGHTS).items()
    }
    save_file(renamed, tmp_path / WEIGHTS)
    (tmp_path / WEIGHTS).replace(adapter / WEIGHTS)
    with pytest.raises(TipoError, match="do not match"):
        load_adapted(adapter)


def test_an_adapter_on_a_base_model_with_other_weights_is_an_error(tiny_model, tiny_reference, tmp_path):
    base, adapter = (
        shutil.copytree(tiny_model, tmp_path / "base"),
        shutil.copytree(tiny_reference, tmp_path / "adapter"),
    )
    weights = {name: weight * 1.01 for name, weight in load_file(f"{tiny_model}/model.safetensors").items()}
    save_file(weights, base / "model.safetensors", {"format": "pt"})
    manifest = json.loads((adapter / "tipo.json").read_text())
    (adapter / "tipo.json").write_text(json.dumps({**manifest, "base_model": str(base)}))
    with pytest.raises(TipoError, match="other weights"):
        load_adapted(adapter)


def test_a_missing_model_is_a_clear_error(tmp_path):
    with pytest.raises(TipoError, match="cannot load the model"):
        Vlm.load(str(tmp_path), Rendering())


def test_loading_a_model_asks_the_hub_for_no_kernel(tiny_reference):
    """bitsandbytes would, on a CPU with bfloat16."""
    code = f"""
import pathlib, sys, kernels
asked = []
kernels.get_kernel = lambda *names, **_: asked.append(names)
import tipo_vlm.workflows.train as train
train.load_adapted(pathlib.Path({str(tiny_reference)!r}))
sys.exit(bool(asked) or "bitsandbytes" not in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
