"""Small screens and episodes for tests, and the way to the real captures."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from tipo_vlm.actions import Finish, Tap, TypeText
from tipo_vlm.device.link import Patience
from tipo_vlm.models.manifest import MANIFEST, Manifest
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.privacy import parse_context
from tipo_vlm.screen import Bounds, Node, Screen, Screenshot
from tipo_vlm.screen.tree import dump_tree
from tipo_vlm.trajectories import Episode, Situation, Step, estimate_verdict
from tipo_vlm.users import add_user, references

ROOT = Path(__file__).parents[1]
CAPTURES = ROOT.parent / "shared" / "android"
REAL_MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
QUICK = Patience(settle=0.3, keyboard=0)

needs_captures = pytest.mark.skipif(not CAPTURES.is_dir(), reason="the real captures in ../shared/android are absent")


def screen_of(*labels, colour="white"):
    """One view per label, top to bottom. A label in [brackets] is a button."""
    nodes = []
    for row, label in enumerate(labels):
        button = label.startswith("[")
        box = Bounds(0, 50 * row, 400, 50 * row + 50)
        flags = frozenset({"clickable"} if button else ())
        nodes.append(Node("android.widget.TextView", box, label[1:-1] if button else label, flags=flags))
    window = Node("android.widget.FrameLayout", Bounds(0, 0, 400, 800), children=tuple(nodes))
    return Screen(400, 800, dump_tree((window,)), Screenshot.drawn(lambda: Image.new("RGB", (400, 800), colour)))


def element(screen, label):
    return next(each for each in screen.elements if each.label == label)


def situation_of(screen, task="Do it.", history=()):
    return Situation(task, tuple(history), screen, parse_context(screen))


def episode_of(*steps, task="Do it.", owner="alice", name="one", outcome="finished"):
    """From (screen, action) pairs."""
    made = tuple(Step(screen=screen, context=parse_context(screen), action=action) for screen, action in steps)
    verdict = estimate_verdict(task, made)
    return Episode(
        id=name,
        owner=owner,
        collection="tests",
        source="tests",
        task=task,
        steps=made,
        outcome=outcome,
        verdict=verdict,
    )


class Always:
    """A policy with one action."""

    def __init__(self, action):
        self.action = action

    def act(self, situations):
        return [self.action] * len(situations)


class Scripted:
    """Gives these replies in turn, and then the last for ever. One may be a function of the situation."""

    def __init__(self, *replies):
        self.replies, self.situations = list(replies), []

    def act(self, situations):
        return [self._act(situation) for situation in situations]

    def _act(self, situation):
        self.situations.append(situation)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = reply(situation) if callable(reply) else reply
        return Rendering().parse(reply, situation.screen) if isinstance(reply, str) else reply


def tap_id(name):
    """A reply that taps the simulator's button of this id, however it is worded."""

    def reply(situation):
        node = next(each for each in situation.screen.visible_nodes() if each.name == name)
        return Tap.at(situation.screen, *node.bounds.centre)

    return reply


def give_adapter(workspace, name, profile="privacy-first"):
    user, reference = add_user(workspace, name, profile), references(workspace).path()

    def write(folder):
        shutil.copytree(reference, folder, dirs_exist_ok=True)
        Manifest.of(reference).model_copy(update={"owner": name, "reference": reference.name}).save(folder / MANIFEST)

    user.adapters.promote(user.adapters.add(write).name)
    return user


def commands(handset, *opening):
    """What a served phone has run that opens with these words."""
    return [words for words in handset.history if tuple(words[: len(opening)]) == opening]


def form_of(hint, text="", password=False, button="Next"):
    """A focused field above a button."""
    flags = frozenset({"focused", "password"} if password else {"focused"})
    field = Node("android.widget.EditText", Bounds(0, 0, 400, 50), text, hint=hint, flags=flags)
    below = Node("android.widget.Button", Bounds(0, 50, 400, 100), button)
    window = Node("android.widget.FrameLayout", Bounds(0, 0, 400, 800), children=(field, below))
    return replace(screen_of(), xml=dump_tree((window,)))


def colours(screen, box=None):
    return {colour for _, colour in screen.screenshot.image().crop(box).getcolors(1 << 20)}


PAINTED = {(0x44, 0x44, 0x44)}


def save_llava(folder, tokenizer_from):
    """With sliding-window attention, and a special token that does not open with `<`."""
    import transformers as hf

    tokenizer = hf.AutoTokenizer.from_pretrained(tokenizer_from)
    tokenizer.add_tokens(["[INST]"], special_tokens=True)
    small = {"hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 4, "num_hidden_layers": 2}
    text = hf.MistralConfig(
        **small, num_key_value_heads=2, sliding_window=48, vocab_size=len(tokenizer), initializer_range=0.1
    )
    image_token = tokenizer.convert_tokens_to_ids("<|image_pad|>")
    vision = hf.CLIPVisionConfig(**small, image_size=32, patch_size=16)
    hf.set_seed(0)
    config = hf.LlavaConfig(vision_config=vision, text_config=text, image_token_index=image_token)
    hf.LlavaForConditionalGeneration(config).save_pretrained(folder)
    hf.LlavaProcessor(
        hf.CLIPImageProcessor(size={"shortest_edge": 32}, crop_size=32),
        tokenizer,
        patch_size=16,
        vision_feature_select_strategy="default",
        num_additional_image_tokens=1,
        image_token="<|image_pad|>",
        chat_template=hf.AutoProcessor.from_pretrained(tokenizer_from).chat_template,
    ).save_pretrained(folder)
    return str(folder)


def adapted(model, **keys):
    """A stand-in in float32, with an adapter that is not zero."""
    from tipo_vlm.training.recipes import SftRecipe
    from tipo_vlm.workflows.benchmarks import timing
    from tipo_vlm.workflows.pairs import rendering_of

    settings = {"dtype": "float32", "image_size": 128, "lora_r": 4, "learning_rate": 1, **keys}
    recipe = SftRecipe(model_name_or_path=model, **settings)
    vlm = timing.adapted(recipe, rendering_of(recipe))
    for name, weight in vlm.model.named_parameters():
        weight.data *= 20 if "lora_B" in name else 1
    return vlm


def weights_of(version):
    from safetensors.torch import load_file

    return load_file(Path(version) / "adapter_model.safetensors")


def drawn_screen(*labels, in_tree=True, size=(400, 800)):
    """As `screen_of`, with each label also in the pixels; or in the pixels alone, under a tree that says "Page"."""
    image = Image.new("RGB", size, "white")
    for row, label in enumerate(labels):
        ImageDraw.Draw(image).text((10, 50 * row + 14), label.strip("[]"), "black", ImageFont.load_default(20))
    xml = screen_of(*labels).xml if in_tree else screen_of(*[""] * 14, "Page").xml
    return Screen(*size, xml, Screenshot.of(image))


def saved(screen, folder, suffix="png"):
    """The paths of its tree and its screenshot."""
    (folder / "screen.xml").write_text(screen.xml, encoding="utf-8")
    screen.screenshot.image().save(folder / f"screen.{suffix}")
    return folder / "screen.xml", folder / f"screen.{suffix}"


def private_episode(owner="alice", name="one", phone="415-555-0134"):
    """It has a private value in its task, a tree, the pixels alone and typed text; and one pair."""
    page = drawn_screen("Allow Maps to access your location?", "[Allow]", "[Deny]", "Call " + phone)
    picture = drawn_screen("mara.quill@example.org", in_tree=False)
    steps = (page, Tap.on(element(page, "Deny"))), (picture, TypeText(text=phone)), (picture, Finish())
    return episode_of(*steps, task=f"Save {phone} for Helen Marsh.", owner=owner, name=name)
