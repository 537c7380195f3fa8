"""The labelled text as training examples: slots filled anew each time, and lines joined as screens join them."""

import random
import re
import string
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from faker import Faker

from tipo_vlm.privacy.text_model.lexicon import HAN, Lexicon
from tipo_vlm.privacy.text_model.network import FIELDS, LABELS
from tipo_vlm.training.sensitivity.vocabulary import listed_names
from tipo_vlm.workspace import TipoError, digest, packaged_yaml, read_text

TASK = "task"
"""Text that teaches the tags alone."""
_SLOTS = packaged_yaml(__package__, "slots.yaml")
_TAG_OF = {"name": "name", "first": "name", "last": "name", "address": "address", "secret": "secret"}
_SLOT = re.compile(r"\{(\w+)\}")
_HELD_OUT_ONE_IN = 12


@dataclass(frozen=True)
class Line:
    language: str
    label: str
    template: str

    @property
    def held_out(self) -> bool:
        return int(digest(self.template), 16) % _HELD_OUT_ONE_IN == 0


@dataclass(frozen=True)
class Sample:
    text: str
    label: str
    tags: list[tuple[int, int, str]]


def read_lines(folder: Path) -> list[Line]:
    lines = [
        Line(path.parent.name, path.stem, template)
        for path in sorted(folder.glob("*/*.txt"))
        for template in dict.fromkeys(filter(None, map(str.strip, read_text(path).splitlines())))
    ]
    if odd := {line.label for line in lines} ^ {*LABELS, TASK}:
        raise TipoError(f"{folder} must hold a LANGUAGE/LABEL.txt for each label and no other, unlike {min(odd)}")
    return lines


class Corpus:
    def __init__(self, lines: list[Line], lexicon: Lexicon, seed: int) -> None:
        self._lines = lines
        self._rng = random.Random(seed)
        locales = {"en_US", "en_GB", "en_CA", "en_AU", "zh_CN", *_SLOTS["name_locales"]}
        self._fakers = {locale: Faker(locale, use_weighting=locale == "zh_CN") for locale in sorted(locales)}
        for faker in self._fakers.values():
            faker.seed_instance(seed)
        self._names = [[name for name in names if name[0] < "\u3400"] for names in listed_names()]
        self._by_label: dict[tuple[str, str], list[Line]] = defaultdict(list)
        for line in lines:
            self._by_label[line.language, line.label].append(line)
        common = [word for word, role in zip(lexicon.words, lexicon.roles, strict=True) if not role]
        ours = {
            word
            for line in lines
            if line.label == "plain"
            for word in re.findall(r"\b[a-z]{3,}\b", _SLOT.sub("", line.template))
        }
        self._words = {"en": sorted(ours), "zh": [word for word in common if re.fullmatch(f"[{HAN}]{{2,}}", word)]}

    def plain_samples(self) -> list[Sample]:
        return [self._filled(line) for line in self._lines]

    def epoch(self) -> list[Sample]:
        samples = [self._filled(line) for line in self._lines for _ in range(1 + (line.label == TASK))]
        samples += [
            each for language in ("en", "zh") for _ in range(len(samples) // 30) for each in self._made(language)
        ]
        samples = [self._recased(each) for each in samples]
        self._rng.shuffle(samples)
        return samples

    def _made(self, language: str) -> Iterator[Sample]:
        """What screens hold and no writer thinks to write."""
        rng, space = self._rng, " " * (language == "en")

        def any_of(label: str) -> str:
            return rng.choice(self._by_label[language, label]).template

        def made(label: str, *parts: str, between: str = "") -> Sample:
            return self._filled(Line(language, label, between.join(parts)))

        yield made("name", "{name}")
        yield made("name", any_of("name"))
        yield made(*rng.choice([("location", "{address}"), ("name", "{name}"), ("plain", "{company}")]))
        yield made("plain", *rng.choices(self._words[language], k=rng.randint(1, 6)), between=space)
        yield made(
            "plain", *(any_of("plain") for _ in range(rng.randint(2, 4))), between=rng.choice([", ", " - ", " "])
        )
        yield made("plain", self._title(language))
        yield made("plain", self._title(language), any_of("plain"), between=rng.choice([", ", " "]))
        bare = ["{money}", "{date}", "{time}", "{n}", "{n}%", "{date} {time}", "{city}", "{city}", "{n}.{n}", "{app}"]
        yield made("plain", rng.choice(bare))
        # A label and the view beside it are read as one text.
        field = rng.choice(FIELDS)
        yield made(field, any_of(field), any_of(rng.choice(["plain", "plain", field])), between=": ")
        value = rng.choice(["message", "message", "financial", "health"])
        yield made(value, *rng.choice([("{name}", any_of(value)), (any_of(value), "{time}")]), between=", ")
        yield made(
            TASK, any_of(rng.choice(["plain", TASK])), rng.choice(["{name}", "{address}"]), between=rng.choice("：: ,")
        )

    def _title(self, language: str) -> str:
        """Of a product or a video: a brand that no list has, among capitalised words."""
        rng, english = self._rng, self._words["en"]
        brand = (rng.choice(english)[:4] + rng.choice(english)[-4:]).title()
        if language == "zh":
            return rng.choice([brand, self._shaped("~~")]) + "".join(
                rng.choices(self._words["zh"], k=rng.randint(2, 6))
            )
        words = [word.title() for word in rng.choices(english, k=rng.randint(2, 9))]
        words.insert(rng.choice([0, 0, rng.randrange(len(words))]), rng.choice([brand, brand.upper(), f"{brand}'s"]))
        words += rng.choice([[], [], [self._shaped(rng.choice(["%-Pack", "?####", "%# oz", "202#", "?-Shirt"]))]])
        return "".join(word + rng.choice([" "] * 8 + [", ", "-", " - ", "/"]) for word in words).strip(" ,-/")

    def _recased(self, sample: Sample) -> Sample:
        text = sample.text
        text = self._rng.choices([text, text.lower(), text.title(), text.upper()], [85, 5, 8, 2])[0]
        return Sample(text, sample.label, sample.tags) if len(text) == len(sample.text) else sample

    def _filled(self, line: Line) -> Sample:
        text, tags = "", []
        for place, piece in enumerate(_SLOT.split(line.template)):
            if place % 2:
                value = self._value(piece, "zh" if line.language == "zh" else "en").strip()
                tags += [(len(text), len(text) + len(value), _TAG_OF[piece])] if piece in _TAG_OF else []
                piece = value
            text += piece
        return Sample(text, line.label, tags)

    def _value(self, slot: str, language: str) -> str:
        rng = self._rng
        if shapes := _SLOTS[language].get(slot) or _SLOTS["shapes"].get(slot):
            return _SLOT.sub(lambda inner: self._value(inner[1], language), self._shaped(rng.choice(shapes)))
        if slot in ("name", "first", "last"):
            return self._chinese_name(slot) if language == "zh" and rng.random() < 0.95 else self._latin_name(slot)
        faker = self._fakers["zh_CN" if language == "zh" else rng.choice(["en_US", "en_GB", "en_CA", "en_AU"])]
        word, english = rng.choice(self._words[language]).title(), rng.choice(self._words["en"])
        match slot:
            case "secret":
                odd = faker.password(rng.randint(6, 32), special_chars=rng.random() < 0.4)
                worded = self._shaped(rng.choice(["##", "####", "%!", "@202#", "_%#", "-{}-%", "{}%#", "-{}", "###"]))
                return rng.choice(
                    [odd, rng.choice([english, english.title()]) + worded.format(rng.choice(self._words["en"]))]
                )
            case "word":
                return rng.choice([word, word, word + english, self._latin_name("last"), self._latin_name("last")])
            case "company" | "app":
                return word + rng.choice(
                    ["", "科技", "银行", "超市", "餐厅"] if language == "zh" else ["", " Inc", " & Co", " Cafe"]
                )
            case "town" | "city" if language == "zh":
                return faker.city_name() + "市" * (slot == "town")
        providers = {"town": "city", "full": "address"}
        return str(faker.format(providers.get(slot, slot))).replace("\n", ", ")

    def _shaped(self, shape: str) -> str:
        draws = {"#": string.digits, "%": string.digits[1:], "?": string.ascii_uppercase}
        return "".join(
            self._rng.choice(self._rng.choice([_SLOTS["given_characters"], self._rng.choice(self._words["zh"])]))
            if sign == "~"
            else self._rng.choice(draws.get(sign, sign))
            for sign in shape
        )

    def _latin_name(self, slot: str) -> str:
        rng = self._rng
        faker = self._fakers[rng.choice(_SLOTS["name_locales"])]
        first, last = map(rng.choice, self._names) if rng.random() < 0.35 else (faker.first_name(), faker.last_name())
        more = rng.choice(self._names[1])
        first += f"-{rng.choice(self._names[0]).lower()}" * (rng.random() < 0.06)
        whole = [f"{first} {last}"] * 12 + [
            f"{first} {more[0]}. {last}",
            f"{first} {more}-{last}",
            f"{first} {last[0]}.",
        ]
        return {"first": first, "last": last}.get(slot) or rng.choice([*whole, f"{first} {more} {last}"])

    def _chinese_name(self, slot: str) -> str:
        rng, faker = self._rng, self._fakers["zh_CN"]
        rare = rng.choice(list(faker.provider("faker.providers.person").last_names))
        last = rng.choices([faker.last_name(), rare, rng.choice(_SLOTS["double_surnames"])], [65, 30, 5])[0]
        drawn = "".join(rng.choices(_SLOTS["given_characters"], k=rng.choice([1, 2, 2])))
        first = rng.choices([faker.first_name(), drawn, self._shaped("~~")], [20, 50, 30])[0]
        familiar = rng.choice([f"小{last[0]}", f"老{last[0]}", f"阿{first[0]}", first[-1] * 2, first.rjust(2, "小")])
        return {"first": familiar, "last": last}.get(slot) or last + first
