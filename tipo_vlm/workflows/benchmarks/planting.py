"""Plant known identifiers all over a user's episodes, and see which are left in a dataset made of them."""

import csv
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageStat

from tipo_vlm.actions import Action, Finish, OpenApp, TypeText
from tipo_vlm.preferences.dataset import SPLITS, open_split
from tipo_vlm.preferences.rows import text_of
from tipo_vlm.preferences.tables import Fields
from tipo_vlm.privacy import Context
from tipo_vlm.privacy.passages import PLACEHOLDER, readable
from tipo_vlm.privacy.redaction.pixels import FILL
from tipo_vlm.screen import Bounds, Node, Screen, Screenshot
from tipo_vlm.screen.screenshot import decode_image
from tipo_vlm.screen.tree import dump_tree
from tipo_vlm.trajectories import Episode, Step, Store, Verdict
from tipo_vlm.workspace import read_text

_PLACES = ("tree", "hidden", "pixels", "task", "typed")
_EPISODES_A_SCREEN = 4
_OWN_WORDS = "task done open case type finish text field button focused input"


@dataclass
class Plant:
    kind: str
    language: str
    place: str
    value: str
    text: str
    box: tuple[float, float, float, float] | None = None
    """Where the value is drawn, as shares of the screenshot's sides."""


def plant(store: Store, table: Path, font: Path, backgrounds: Sequence[Path] = ()) -> list[list[Plant]]:
    """Each episode's plants, one in each place. Two of every three screens are `backgrounds`, if there are any."""
    rng, rows = random.Random(0), csv.DictReader(read_text(table).splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    plants = [Plant(row["kind"], row["language"], row["place"], row["value"], row["text"]) for row in rows]
    rng.shuffle(plants)
    cases = [list(each) for each in zip(*([p for p in plants if p.place == place] for place in _PLACES), strict=True)]
    for page, first in enumerate(range(0, len(cases), _EPISODES_A_SCREEN)):
        blank = Image.new("RGB", (720, 1560), rng.choice(["#ffffff", "#16181c", "#f3ecdf"]))
        image = Screenshot.from_file(rng.choice(backgrounds)).image().copy() if backgrounds and page % 3 else blank
        group = cases[first : first + _EPISODES_A_SCREEN]
        screen = _screen([each for case in group for each in case[:3]], image, font, rng)
        for number, (*_, task, typed) in enumerate(group, first):
            actions: list[Action] = [OpenApp(app=f"case {number}"), TypeText(text=typed.text), Finish()]
            steps = tuple(Step(screen=screen, context=Context(), action=action) for action in actions)
            where = {"id": f"case{number}", "owner": store.owner, "collection": "planted", "source": "planted"}
            store.add(Episode(**where, task=task.text, steps=steps, outcome="finished", verdict=Verdict()))
    return cases


def _screen(plants: list[Plant], image: Image.Image, font_file: Path, rng: random.Random) -> Screen:
    canvas, row, nodes = ImageDraw.Draw(image), image.height // (len(plants) + 2), []
    for place, each in enumerate(rng.sample(plants, len(plants)), 1):
        font = ImageFont.truetype(font_file, image.width * rng.randint(12, 18) // 400)
        font = font.font_variant(size=int(font.size * min(1, 0.88 * image.width / font.getlength(each.text))))
        left, top = image.width // 20, place * row
        box = Bounds(left, top, left + int(font.getlength(each.text)) + 1, top + int(font.size * 1.3))
        if each.place != "hidden":
            # Straight onto what is there, in a box of its average colour, as a toast or a caption would be.
            shade = tuple(round(band) for band in ImageStat.Stat(image.crop(box)).median)
            canvas.rectangle((box.left - 8, box.top - 6, box.right + 8, box.bottom + 6), shade)
            canvas.text((left, top), each.text, "#202124" if sum(shade) > 384 else "#e8eaed", font)
            start = left + font.getlength(each.text[: each.text.index(each.value)])
            ink = canvas.textbbox((start, top), each.value, font)
            each.box = ink[0] / image.width, ink[1] / image.height, ink[2] / image.width, ink[3] / image.height
        if each.place != "pixels":
            said = {"text": each.text} if each.place == "tree" else {"description": each.text}
            nodes.append(Node("android.view.View", box, **said))  # type: ignore[arg-type]
    window = Node("android.widget.FrameLayout", Bounds(0, 0, *image.size), children=tuple(nodes))
    return Screen(*image.size, dump_tree((window,)), Screenshot.of(image))


def survivors(cases: Sequence[Sequence[Plant]], dataset: Path) -> Iterator[Plant]:
    """Those of which a word, three digits or two Chinese characters are left, or whose box is not all filled."""
    rows: dict[int, list[Fields]] = defaultdict(list)
    for row in (row for split in SPLITS for row in open_split(dataset, "replay", split)):
        for number in set(re.findall(r'open "case (\d+)"', _said(row))):
            rows[int(number)].append(row)
    for number, case in enumerate(cases):
        first = number - number % _EPISODES_A_SCREEN
        around = (
            each.text.replace(each.value, " ") for other in cases[first : first + _EPISODES_A_SCREEN] for each in other
        )
        left = _pieces(PLACEHOLDER.sub(" ", " ".join(map(_said, rows[number])))) - _pieces(
            " ".join([*around, _OWN_WORDS])
        )
        images = [decode_image(data) for data in {row["images"][0]["bytes"] for row in rows[number]}]
        assert images, "an episode that is not in the dataset proves nothing"
        for each in case:
            shown = each.box and not all(_filled(image, each.box) for image in images)
            if shown or (each.place != "pixels" and left & _pieces(each.value)):
                yield each


def _said(row: Fields) -> str:
    return f"{text_of(row['prompt'], 'user')} {text_of(row['completion'])} {row['task']}"


def _pieces(text: str) -> set[str]:
    plain = readable(text).casefold()
    return {*re.findall(r"[a-zà-ž]{3,}", plain), *re.findall(r"(?=(\d{3}|[\u3400-\u9fff]{2}))", plain)}


def _filled(image: Image.Image, box: tuple[float, float, float, float]) -> bool:
    """Resizing blends the two pixels at a fill's edge with what is outside it."""
    left, top, right, bottom = (round(share * side) for share, side in zip(box, image.size * 2, strict=True))
    inside = image.crop((left + 2, top + 2, max(right - 2, left + 3), max(bottom - 2, top + 3)))
    extremes = zip(ImageStat.Stat(inside).extrema, ImageColor.getrgb(FILL), strict=True)
    return all(abs(extreme - band) <= 24 for pair, band in extremes for extreme in pair)
