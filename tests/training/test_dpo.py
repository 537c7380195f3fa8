import math

import pytest
import torch
from datasets import concatenate_datasets, load_dataset
from transformers import AutoProcessor
from trl import DPOConfig, DPOTrainer

from tests.samples import screen_of, situation_of
from tipo_vlm.actions import Finish, GiveUp, NoAction
from tipo_vlm.models.lora import attach_new, load_adapted
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.models.vlm import Vlm
from tipo_vlm.preferences import Pair, gather_lessons
from tipo_vlm.preferences.dataset import PAIR_FEATURES, load_split, save_lessons, to_dataset
from tipo_vlm.privacy import PRESETS
from tipo_vlm.sim import draw_tasks
from tipo_vlm.training.dpo import TipoDPOTrainer
from tipo_vlm.training.losses import intensity_weight, pair_loss
from tipo_vlm.training.recipes import DpoRecipe
from tipo_vlm.workflows.benchmark import stock_trainer
from tipo_vlm.workspace import TipoError

RENDERING = Rendering(image_size=128)
PLAIN = {"objective": "dpo", "nll_weight": 0, "learning_rate": 1e-3}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    lessons = gather_lessons([], PRESETS["privacy-first"], draw_tasks(6, "train"))
    return save_lessons(lessons, tmp_path_factory.mktemp("data") / "pairs", RENDERING, "alice", [])


@pytest.fixture
def fresh(tiny_reference):
    return lambda dtype="float32": load_adapted(tiny_reference, dtype, trainable=True)


def trainable(trainer):
    return {name: weight for name, weight in trainer.model.named_parameters() if weight.requires_grad}


def move_from_reference(trainer):
    torch.manual_seed(1)
    for weight in trainable(trainer).values():
        weight.data += 0.05 * torch.randn_like(weight)
    return trainer


def loss_of(trainer, rows):
    batch = trainer.data_collator([trainer.train_dataset[row] for row in rows])
    return trainer.compute_loss(trainer.model.train(), batch)


@pytest.mark.parametrize("rows", [[0], [0, 3, 5, 8]], ids=["one pair", "padded batch"])
def test_log_probs_loss_and_gradients_equal_stock(fresh, folder, tmp_path, rows):
    recipe, pairs = DpoRecipe(**PLAIN), load_split(folder)
    ours = move_from_reference(TipoDPOTrainer(fresh(), recipe, pairs, tmp_path))
    stock = move_from_reference(stock_trainer(fresh(), recipe, pairs, tmp_path))

    theirs = stock.data_collator([pairs[row] for row in rows])
    batch = ours.collate([ours.train_dataset[row] for row in rows])["pairs"]
    assert bool((theirs["attention_mask"] == 0).any())
    for row, ids, mask in zip(batch, theirs["input_ids"], theirs["attention_mask"], strict=False):
        assert row.prompt + row.replies[0] == tuple(ids[mask.bool()].tolist())
    labels = theirs["input_ids"].masked_fill(theirs["completion_mask"] == 0, -100)
    inputs = {key: value for key, value in theirs.items() if key != "completion_mask"}
    policy = stock.model(**inputs, labels=labels, fused_lm_head=True).log_probs.sum(1)
    reference = torch.stack(stock.compute_ref_log_probs(stock.model, theirs), dim=1)
    torch.testing.assert_close(ours.logps(ours.model, batch).view(-1, 2), policy.view(2, -1).T, atol=1e-4, rtol=1e-6)
    torch.testing.assert_close(ours.reference_logps(batch), reference, atol=1e-4, rtol=1e-6)

    losses = [loss_of(trainer, rows) for trainer in (ours, stock)]
    assert losses[0].item() == pytest.approx(losses[1].item(), abs=1e-5)
    assert abs(losses[0].item() - math.log(2)) > 1e-3
    for loss in losses:
        loss.backward()
    gradients = [{name: weight.grad for name, weight in trainable(trainer).items()} for trainer in (ours, stock)]
    assert all(gradient.abs().max() > 1e-5 for gradient in gradients[0].values())
    torch.testing.assert_close(*gradients, atol=2e-6, rtol=1e-4)


@pytest.mark.parametrize("checkpointing", [False, True])
def test_two_epochs_with_accumulation_follow_stock(fresh, folder, tmp_path, checkpointing):
    settings = {"num_train_epochs": 2, "per_device_train_batch_size": 2, "gradient_accumulation_steps": 2}
    recipe = DpoRecipe(**PLAIN, **settings, logging_steps=1, gradient_checkpointing=checkpointing)
    pairs = load_split(folder).select(range(8))
    histories = []
    for build in (TipoDPOTrainer, stock_trainer):
        trainer = build(fresh(), recipe, pairs, tmp_path)
        trainer.train()
        histories.append([log[key] for log in trainer.state.log_history[:-1] for key in ("loss", "grad_norm")])
    assert len(histories[0]) == 8
    assert histories[0] == pytest.approx(histories[1], abs=1e-3)


def test_the_first_sigmoid_loss_is_ln_2_and_the_reference_is_the_frozen_sft_adapter(fresh, folder, tmp_path):
    vlm = fresh()
    trainer = TipoDPOTrainer(
        vlm, DpoRecipe(learning_rate=1e-2), load_split(folder), tmp_path, load_split(folder, "replay")
    )
    before = {name: weight.clone() for name, weight in vlm.model.named_parameters()}
    trainer.train()
    assert trainer.state.log_history[0]["loss/sigmoid"] == pytest.approx(math.log(2), abs=1e-5)
    moved = {name for name, weight in vlm.model.named_parameters() if not torch.equal(weight, before[name])}
    assert moved == {name for name in before if ".default." in name}
    assert all(torch.equal(before[name], before[name.replace(".default.", ".ref.")]) for name in moved)


def test_a_fresh_adapter_has_the_base_model_as_its_reference(tiny_model, folder, tmp_path):
    vlm = Vlm.load(tiny_model, RENDERING, "float32")
    attach_new(vlm, rank=4, alpha=8)
    trainer = TipoDPOTrainer(vlm, DpoRecipe(**PLAIN), load_split(folder), tmp_path)
    assert loss_of(trainer, [0, 1]).item() == pytest.approx(math.log(2), abs=1e-5)
    assert abs(loss_of(move_from_reference(trainer), [2, 3]).item() - math.log(2)) > 1e-3


def test_each_screenshot_and_each_reference_pass_runs_once_in_three_epochs(fresh, folder, tmp_path, monkeypatch):
    vlm, pairs = fresh(), load_split(folder)
    trainer = TipoDPOTrainer(vlm, DpoRecipe(**PLAIN, num_train_epochs=3), pairs, tmp_path)
    encoded, passes, encode, logps = [], [], vlm.encode_images, trainer.logps
    monkeypatch.setattr(vlm, "encode_images", lambda images: encoded.extend(images) or encode(images))
    monkeypatch.setattr(trainer, "logps", lambda model, rows: passes.extend(rows) or logps(model, rows))
    trainer.train()
    assert len(encoded) == len(set(encoded)) > 0
    assert len(passes) == (3 + 1) * len(pairs)


def test_stock_dpo_trainer_trains_on_our_dataset_as_it_is(fresh, tiny_model, folder, tmp_path):
    pairs = load_dataset(str(folder), split="train", cache_dir=str(tmp_path / "cache"))
    model = fresh().model
    model.set_attn_implementation("sdpa")
    settings = {"max_steps": 3, "per_device_train_batch_size": 1, "learning_rate": 1e-2, "logging_steps": 1}
    config = DPOConfig(str(tmp_path), use_cpu=True, bf16=False, max_length=None, save_strategy="no", **settings)
    processor = AutoProcessor.from_pretrained(tiny_model, do_image_splitting=False)
    trainer = DPOTrainer(model, args=config, train_dataset=pairs, processing_class=processor)
    trainer.train()
    losses = [log["loss"] for log in trainer.state.log_history[:-1]]
    assert losses[0] == pytest.approx(math.log(2), abs=1e-3)
    assert losses[-1] != pytest.approx(math.log(2), abs=1e-4)


def pair_dataset(intensity=1.0, task="Do it.", colour="white"):
    pair = Pair(
        "one",
        situation_of(screen_of("[OK]", colour=colour), task),
        Finish(),
        GiveUp(),
        "rule",
        "privacy",
        None,
        intensity,
    )
    return to_dataset([pair], PAIR_FEATURES, RENDERING, "alice")


def test_pixels_and_intensity_reach_the_loss(fresh, tmp_path):
    pairs = concatenate_datasets([pair_dataset(), pair_dataset(intensity=0.01), pair_dataset(colour="red")])
    for objective, intensity_matters in (("tipo", True), ("dpo", False)):
        trainer = move_from_reference(
            TipoDPOTrainer(fresh(), DpoRecipe(learning_rate=1, objective=objective), pairs, tmp_path)
        )
        plain, faint, red = (loss_of(trainer, [row]).item() for row in range(3))
        assert (abs(plain - faint) > 1e-3) == intensity_matters
        assert abs(plain - red) > 1e-4


def test_a_pair_whose_chosen_action_leads_by_the_settled_gap_keeps_only_its_nll():
    logps, ones = torch.tensor([[-1.0, -4.0], [-1.0, -6.0]]), torch.ones(2)
    loss = pair_loss(logps, logps, ones, ones, beta=0.5, nll_weight=2, settled_gap=4)
    assert loss.total.tolist() == pytest.approx([math.log(2) + 2, 2])


def test_a_prompt_past_trls_default_length_is_not_cut(fresh, tmp_path):
    trainer = TipoDPOTrainer(fresh(), DpoRecipe(**PLAIN), pair_dataset(task="1" * 1500), tmp_path)
    assert len(trainer.collate([trainer.train_dataset[0]])["pairs"][0].prompt) > 1500
    loss_of(trainer, [0]).backward()
    assert all(weight.grad.isfinite().all() and weight.grad.any() for weight in trainable(trainer).values())


def test_padding_is_never_taught(fresh, tmp_path):
    situation, sides = situation_of(screen_of("[OK]")), [(Finish(), NoAction()), (NoAction(), Finish())]
    pairs = [Pair("one", situation, *side, "align", "task", None, 1.0) for side in sides]
    padded = to_dataset(pairs, PAIR_FEATURES, RENDERING, "alice")
    trainer = TipoDPOTrainer(fresh(), DpoRecipe(learning_rate=1), padded, tmp_path)
    assert "no_action" not in str(list(trainer.train_dataset["chosen"]))
    assert "no_action" in str(list(trainer.train_dataset["rejected"]))


def test_replay_adds_its_weighted_nll(fresh, folder, tmp_path):
    recipe, replay = DpoRecipe(**PLAIN, replay_weight=0.5), load_split(folder, "replay")
    trainer = TipoDPOTrainer(fresh(), recipe, pair_dataset(), tmp_path, replay)
    (row,) = trainer.collate([trainer.train_dataset[1]])["replay"]
    nll = -trainer.logps(trainer.model, [row]).item() / len(row.replies[0])
    assert loss_of(trainer, [1]).item() == pytest.approx(0.5 * nll)
    assert loss_of(trainer, [0, 1]).item() == pytest.approx((math.log(2) + 0.5 * nll) / 2, abs=1e-5)


def test_a_bfloat16_model_trains_float32_adapter_weights(fresh, folder, tmp_path):
    trainer = TipoDPOTrainer(
        fresh("bfloat16"), DpoRecipe(learning_rate=1e-3, max_steps=2), load_split(folder), tmp_path
    )
    assert math.isfinite(trainer.train().training_loss)
    assert trainer.state.log_history[0]["loss/sigmoid"] == pytest.approx(math.log(2), abs=0.01)
    assert {weight.dtype for weight in trainable(trainer).values()} == {torch.float32}


def test_a_dataset_without_rows_or_images_is_refused(fresh, tmp_path):
    for pairs, cause in (
        (pair_dataset().select([]), "no rows"),
        (pair_dataset().rename_column("images", "pixels"), "`images`"),
    ):
        with pytest.raises(TipoError, match=cause):
            TipoDPOTrainer(fresh(), DpoRecipe(learning_rate=1), pairs, tmp_path)


def test_the_loss_is_the_documented_formula():
    weight = intensity_weight(0.0625, cap=0.25, gamma=0.5)
    logps, reference = torch.tensor([[-2.0, -9.0]]), torch.tensor([[-3.0, -4.0]])
    loss = pair_loss(logps, reference, torch.tensor([4.0]), torch.tensor([weight]), beta=0.1, nll_weight=2)
    assert (weight, intensity_weight(7, 0.25, 0.5)) == (0.5, 1)
    assert loss.total.item() == pytest.approx(math.log1p(math.exp(-0.5 * 0.6)) + 2 * 0.5 * 2 / 4)
