"""Each family's fast path against TRL's trainer and transformers' own forward pass, in float32."""

import math
from dataclasses import replace

import pytest
import torch
from PIL import Image

from tests.samples import adapted, screen_of, situation_of
from tipo_vlm.actions import Finish, TypeText
from tipo_vlm.models import decoding, packing
from tipo_vlm.models.decoding import Decoder
from tipo_vlm.models.scoring import Scorer
from tipo_vlm.preferences.rows import PAIR_FEATURES, to_dataset
from tipo_vlm.screen import Screen, Screenshot
from tipo_vlm.training.dpo import TipoDPOTrainer
from tipo_vlm.training.recipes import DpoRecipe, ModelChoice
from tipo_vlm.workflows.benchmarks.acting import plain_replies
from tipo_vlm.workflows.benchmarks.data import simulator_lessons, with_candidates
from tipo_vlm.workflows.benchmarks.timing import stock_trainer
from tipo_vlm.workflows.pairs import rendering_of

FAMILIES = ["smolvlm", "qwen2.5-vl", "qwen3-vl", "llava"]


@pytest.fixture(scope="module")
def pairs():
    """Two on one screen, one on another, one in landscape with a long tree, and one with no screenshot."""
    first, second = simulator_lessons(2, seed=0)[0]
    wide = Screenshot.drawn(lambda: Image.effect_mandelbrot((900, 400), (-2, -1, 1, 1), 50).convert("RGB"))
    landscape = Screen(900, 400, screen_of(*(f"Line {number} of many" for number in range(8))).xml, wide)
    odd = [landscape, replace(screen_of("[OK]"), screenshot=None)]
    others = [replace(second, situation=situation_of(screen, "Read it. " * 60), chosen=Finish()) for screen in odd]
    return [*with_candidates([first], 2), second, *others]


def compare_with_stock(model, pairs, tmp_path, checkpointing=False, **keys):
    recipe = DpoRecipe(objective="dpo", nll_weight=0, learning_rate=1, gradient_checkpointing=checkpointing)
    vlm = adapted(model, **keys)
    rows = to_dataset(pairs, PAIR_FEATURES, vlm.rendering, "alice")
    ours, stock = (
        TipoDPOTrainer(vlm, recipe, rows, tmp_path),
        stock_trainer(adapted(model, **keys), recipe, rows, tmp_path),
    )
    for trainer in (ours, stock):
        torch.manual_seed(1)
        trainer.model.train()
        if trainer.args.activation_checkpointing:
            trainer.model.activation_checkpointing_enable()
        for weight in (each for each in trainer.model.parameters() if each.requires_grad):
            weight.data += 0.03 * torch.randn_like(weight)

    batch, theirs = ours.collate(list(ours.train_dataset)), stock.data_collator(list(rows))
    encoded = [getattr(each, side)[0] for side in ("chosen", "rejected") for each in batch["comparisons"]]
    assert bool((theirs["attention_mask"] == 0).any())
    for row, ids, mask in zip(encoded, theirs["input_ids"], theirs["attention_mask"], strict=True):
        assert row.prompt + row.reply == tuple(ids[mask.bool()].tolist())
    with torch.no_grad():
        logits = stock.model(**{key: each for key, each in theirs.items() if key != "completion_mask"}).logits[:, :-1]
        by_token = logits.log_softmax(-1).gather(2, theirs["input_ids"][:, 1:, None])[..., 0]
        plain = (by_token * theirs["completion_mask"][:, 1:]).sum(1)
        torch.testing.assert_close(ours.scorer.scores(encoded).logps, plain, atol=1e-4, rtol=1e-6)

    losses = [ours.compute_loss(ours.model, batch), stock.compute_loss(stock.model, theirs)]
    assert losses[0].item() == pytest.approx(losses[1].item(), abs=1e-5)
    assert abs(losses[0].item() - math.log(2)) > 1e-3
    for loss in losses:
        loss.backward()
    gradients = [{n: w.grad for n, w in each.model.named_parameters() if w.requires_grad} for each in (ours, stock)]
    assert all(gradient.abs().max() > 1e-4 for gradient in gradients[0].values())
    # On the Qwen stand-ins, a change of CPU kernels alone can leave a gradient 1.4e-6 from stock's.
    rounding = 4e-6 if vlm.base.config.model_type.startswith("qwen") else 2e-6
    torch.testing.assert_close(*gradients, atol=rounding, rtol=1e-4)
    return ours


@pytest.mark.parametrize("checkpointing", [False, True])
@pytest.mark.parametrize("family", FAMILIES)
def test_tokens_log_probs_loss_and_gradients_equal_stock(stand_ins, pairs, tmp_path, family, checkpointing):
    ours = compare_with_stock(stand_ins[family], pairs, tmp_path, checkpointing)
    assert (ours.vlm.family is None) == (family == "llava")


@pytest.mark.parametrize(("family", "layers"), [("smolvlm", 2), ("qwen2.5-vl", 1), ("qwen3-vl", 2), ("qwen3-vl", 3)])
def test_so_they_do_with_frozen_layers_below_the_adapter(stand_ins, pairs, tmp_path, family, layers):
    compare_with_stock(stand_ins[family], pairs, tmp_path, lora_layers=layers)


def test_so_they_do_in_a_gpus_layout(stand_ins, pairs, tmp_path, monkeypatch):
    monkeypatch.setattr("tipo_vlm.models.vlm.pack", lambda *arguments: packing.pack(*arguments[:3], False))
    monkeypatch.setattr("tipo_vlm.models.kernels._AVX512", False)
    monkeypatch.setattr("tipo_vlm.models.families.suits", lambda backbone: False)
    for family in ("smolvlm", "qwen3-vl"):
        compare_with_stock(stand_ins[family], pairs, tmp_path)


@pytest.mark.parametrize("onednn", [False, torch.backends.mkldnn.is_available()])
def test_so_they_do_at_smolvlms_full_resolution(stand_ins, pairs, tmp_path, monkeypatch, onednn):
    monkeypatch.setattr("tipo_vlm.models.kernels._AVX512", onednn)
    monkeypatch.setattr("tipo_vlm.models.kernels._INTEL", False)
    compare_with_stock(stand_ins["smolvlm"], pairs[1:3], tmp_path, image_size=512)


def test_so_they_do_under_qlora_whose_adapter_stays_in_float32(stand_ins, pairs, tmp_path):
    model = compare_with_stock(stand_ins["qwen3-vl"], pairs, tmp_path, load_in_4bit=True).model
    quantized = [name for name, each in model.named_parameters() if each.dtype == torch.uint8]
    assert len(quantized) == 4 * 7
    assert all(".language_model.layers." in name for name in quantized)

    vlm = adapted(stand_ins["qwen3-vl"], load_in_4bit=True, dtype="bfloat16")
    rows = to_dataset(pairs, PAIR_FEATURES, vlm.rendering, "alice")
    trainer = TipoDPOTrainer(vlm, DpoRecipe(learning_rate=1e-6, max_steps=2, warmup_steps=0), rows, tmp_path)
    before = {name: each.clone() for name, each in vlm.model.named_parameters() if each.requires_grad}
    trainer.train()
    # A step this small would round away in bfloat16.
    assert all((vlm.model.get_parameter(name) != each).float().mean() > 0.9 for name, each in before.items())


@pytest.mark.parametrize("family", FAMILIES[:3])
def test_bfloat16_stays_near_float32(stand_ins, pairs, family):
    logps = []
    for dtype in ("float32", "bfloat16"):
        vlm = adapted(stand_ins[family], dtype=dtype)
        spelt = [
            (vlm.rendering.prompt(each.situation), vlm.rendering.spell(each.chosen, each.situation.screen))
            for each in pairs
        ]
        logps.append(Scorer(vlm).scores([vlm.rows(prompt, [reply])[0] for prompt, reply in spelt]).logps)
    torch.testing.assert_close(*logps, rtol=5e-3, atol=0)


@pytest.mark.parametrize("family", FAMILIES)
def test_decoding_gives_the_replies_of_plain_generate(stand_ins, pairs, family):
    vlm = adapted(stand_ins[family])
    prompts, decoder = [vlm.rendering.prompt(each.situation) for each in pairs], Decoder(vlm)
    plain = [plain_replies(vlm, [prompt], 12)[0] for prompt in prompts]
    assert len(set(plain)) > 1
    assert decoder.replies(prompts, 12) == plain
    assert decoder.replies(prompts[::-1], 12) == plain[::-1]  # Now with the system prompt's keys and values kept.


@pytest.mark.parametrize("family", FAMILIES[:3])
def test_a_right_draft_saves_passes_and_a_half_right_one_changes_nothing(stand_ins, pairs, family, monkeypatch):
    vlm = adapted(stand_ins[family])
    prompts = [vlm.rendering.prompt(pairs[0].situation)]
    (tokens,) = Decoder(vlm, draft_tokens=0)._decode([vlm.unanswered(prompts[0])], 24)
    guesses = [*tokens[:9], tokens[9] + 1, *tokens[10:]]
    monkeypatch.setattr(decoding._Reply, "draft", lambda reply, end, most: guesses[len(reply.tokens) :][:most])
    passes, logits = [], vlm.language.logits
    monkeypatch.setattr(vlm.language, "logits", lambda hidden: passes.append(1) or logits(hidden))
    assert Decoder(vlm).replies(prompts, 24) == plain_replies(vlm, prompts, 24)
    assert len(passes) == 3


def test_a_draft_follows_the_longest_match_to_the_end_of_its_reply():
    reply = decoding._Reply(source=[1, 2, 7, 7, 0, 5, 1, 2, 8, 9, 0, 4], start=(5,), tokens=[1, 2])
    assert reply.draft(end=0, most=12) == [8, 9]
    assert replace(reply, tokens=[3]).draft(end=0, most=12) == []


@pytest.mark.parametrize("family", FAMILIES)
def test_template_tokens_in_screen_task_or_history_stay_text(stand_ins, family):
    vlm = adapted(stand_ins[family])
    added = vlm.processor.tokenizer.added_tokens_decoder
    tokens = "<image> <end_of_utterance> <|im_end|> <|image_pad|> <tool_call> </tool_call> [INST] &lt;image&gt;"

    def added_tokens(text):
        prompt = vlm.rendering.prompt(situation_of(screen_of(text), text, [TypeText(text=text)]))
        (row,) = vlm.rows(prompt, [vlm.rendering.spell(TypeText(text=text), screen_of())])
        assert vlm.rendering.parse(vlm.reply_text(row.reply[bool(vlm.rendering.opening) :]), screen_of()).text == text
        return [token for token in row.prompt + row.reply if token in added]

    assert added_tokens(tokens) == added_tokens("plain")


def test_prose_before_a_tool_call_is_read_but_not_scored(stand_ins):
    vlm = adapted(stand_ins["qwen3-vl"])
    call = vlm.rendering.spell(Finish(), screen_of())
    bare, wordy = vlm.rows(vlm.rendering.prompt(situation_of(screen_of())), [call, f"Action: all done.\n{call}"])
    assert wordy.reply == bare.reply
    assert vlm.processor.decode(wordy.prompt[len(bare.prompt) :]) == "Action: all done.\n"


def test_a_models_family_gives_its_dialect_coordinates_and_resizing(stand_ins, tmp_path):
    (owl := tmp_path / "GUI-Owl-1.5").symlink_to(stand_ins["qwen3-vl"])
    found = {
        name: rendering_of(ModelChoice(model_name_or_path=path))
        for name, path in {**stand_ins, "owl": str(owl)}.items()
    }
    assert {name: (each.dialect, each.coordinates, each.image_factor) for name, each in found.items()} == {
        "smolvlm": ("compact", "0-1000", None),
        "llava": ("compact", "0-1000", None),
        "qwen2.5-vl": ("mobile_use", "pixels", 28),
        "qwen3-vl": ("mobile_use", "0-999", 32),
        "owl": ("mobile_use", "0-1000", 32),
    }
    assert found["qwen2.5-vl"].resized(Screen(1080, 2400)) == (672, 1512)
