"""The private values of one episode, each with the placeholder that stands for it wherever it turns up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# OCR takes these for each other.
_LOOK_ALIKES = str.maketrans("oil", "011")
_PREFIX = 2
# A value of this many letters or digits is looked for inside longer words too, as OCR and ids run words together.
_UNMISTAKABLE = 8
_PHONE_DIGITS = 10
_HAN = re.compile("[\u3400-\u9fff]")


class Hit(NamedTuple):
    start: int
    end: int
    placeholder: str


class _Known(NamedTuple):
    placeholder: str
    capitalised: bool = False
    """Whether it counts only with its capital, as "Mark" does."""


class Placeholders:
    def __init__(self, fixed: str | None = None) -> None:
        """With a `fixed` placeholder, it stands for every value."""
        self._fixed = fixed
        self._counts: Counter[str] = Counter()
        self._reserved: Counter[str] = Counter()
        self._anywhere: dict[str, _Known] = {}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        self._whole: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._anywhere) + len(self._whole)

    @property
    def counts(self) -> dict[str, int]:
        return dict(self._counts)

    def add(self, value: str, kind: str, whole_text: bool = False) -> None:
        """A `whole_text` that is short, such as the message "ok", is hidden only where it is all of a text."""
        key = _key(value)
        national = key[-_PHONE_DIGITS:] if kind in ("phone", "number") and value.lstrip("(")[:1] in "+01" else key
        if value in self._whole or key in self._anywhere:
            return
        placeholder = self._anywhere[national].placeholder if national in self._anywhere else self._next(kind)
        if _weight(key) < (_UNMISTAKABLE if whole_text else 3):
            self._whole[value] = placeholder
        else:
            self._seek(key, _Known(placeholder, kind == "name" and value.istitle() and " " not in value))
            self._seek(national, _Known(placeholder))
        for part in _telling_parts(value, kind, whole_text):
            self._seek(_key(part), _Known(placeholder, kind == "name" and part.istitle()))

    def add_in_pieces(self, pieces: Sequence[str], kind: str) -> None:
        """A value that is spread over several views."""
        self.add("".join(pieces), kind)
        self._whole.update(dict.fromkeys(pieces, self.find("".join(pieces))[0].placeholder))

    def reserve(self, text: str) -> None:
        """Placeholders that are in the text already, from an earlier redaction, are not given again."""
        for kind, number in re.findall(r"\[([a-z_]{2,20})_(\d{1,6})\]", text):
            self._reserved[kind] = max(self._reserved[kind], int(number))

    def find(self, text: str) -> list[Hit]:
        """In order, and apart. Spacing, punctuation and case may differ from the value's as it was first seen."""
        if text in self._whole:
            return [Hit(0, len(text), self._whole[text])]
        places = [place for place, character in enumerate(text) if character.isalnum()]
        key, hits = _key(text), list[Hit]()
        for first in range(len(key)) if self._anywhere else ():
            for length in sorted(self._lengths.get(key[first : first + _PREFIX], ()), reverse=True):
                known = self._anywhere.get(key[first : first + length]) if first + length <= len(key) else None
                if known and _stands(
                    text, start := places[first], end := places[first + length - 1] + 1, known, length
                ):
                    reached = hits[-1].end if hits else 0
                    hits += [Hit(max(start, reached), end, known.placeholder)] if end > reached else []
                    break
        return [_with_signs(text, hit, hits[index - 1].end if index else 0) for index, hit in enumerate(hits)]

    def replace(self, text: str) -> str:
        pieces, done = [], 0
        for hit in self.find(text):
            pieces += [text[done : hit.start], hit.placeholder]
            done = max(done, hit.end)
        return "".join([*pieces, text[done:]])

    def holding(self, part: str) -> str | None:
        """The placeholder of a value of which this is a good part, as when a number is half typed."""
        key = _key(part)
        longer = (known for whole, known in self._anywhere.items() if key in whole and len(whole) <= 4 * len(key))
        return next((known.placeholder for known in longer), None) if _weight(key) >= 4 else None

    def _next(self, kind: str) -> str:
        self._counts[kind] += 1
        return self._fixed or f"[{kind}_{self._reserved[kind] + self._counts[kind]}]"

    def _seek(self, key: str, known: _Known) -> None:
        if _weight(key) >= 3 and key not in self._anywhere:
            self._anywhere[key] = known
            self._lengths[key[:_PREFIX]].add(len(key))


def _key(text: str) -> str:
    return "".join(character.lower()[0] for character in text if character.isalnum()).translate(_LOOK_ALIKES)


def _weight(key: str) -> int:
    """A Chinese character says as much as two letters."""
    return len(key) + len(_HAN.findall(key))


def _telling_parts(value: str, kind: str, whole_text: bool) -> Iterator[str]:
    """What gives a value away on its own: a given name or a surname, a street, an amount."""
    if kind == "name":
        yield from re.findall(r"[A-ZÀ-Þ][a-zß-ž]{2,}", value)
        yield from re.findall(r"^[\u3400-\u9fff]{1,2}([\u3400-\u9fff]{2})$", value)
    elif kind == "address":
        yield from (part for part in value.split(",") if re.search(r"\d", part) and len(part) >= _UNMISTAKABLE)
    elif whole_text:
        amounts = re.findall(r"\d[\d,.]{3,}\d", value)
        yield from (each for each in amounts if sum(map(str.isdigit, each)) >= 4)


def _stands(text: str, start: int, end: int, known: _Known, length: int) -> bool:
    if known.capitalised and length < _UNMISTAKABLE and not text[start].isupper() and (start, end) != (0, len(text)):
        return False
    return length >= _UNMISTAKABLE or (_is_edge(text, start) and _is_edge(text, end) and end - start <= length + 3)


def _is_edge(text: str, place: int) -> bool:
    pair = text[max(0, place - 1) : place + 1]
    same_run = pair.isdigit() or (
        pair.isalpha() and not _HAN.search(pair) and not (pair[0].islower() and pair[-1].isupper())
    )
    return len(pair) < 2 or not same_run


def _with_signs(text: str, hit: Hit, limit: int) -> Hit:
    """The signs that belong to a value, as in `+1 (415) ...` or `hunter2!`, go with it."""
    before = re.search(r"[+(*•$€£¥#@!]{1,20}$", text[max(limit, hit.start - 20) : hit.start])
    opening = before[0] if before else ""
    opening = opening.lstrip("(") if ")" not in text[hit.start : hit.end] else opening
    after = re.match(r"[!#$%&*@^~=•]{1,20}(?!\w)", text[hit.end : hit.end + 21])
    return hit._replace(start=hit.start - len(opening), end=hit.end + (after.end() if after else 0))
