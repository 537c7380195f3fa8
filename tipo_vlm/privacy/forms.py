"""Values that only their place on a screen gives away: a secret under its label, a number split over boxes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tipo_vlm.privacy.passages import SECRET_LABEL, Clue, Passage

_FEWEST_DIGITS = 6
_FEWEST_WORDS = 12
_PHRASE = re.compile(r"(recovery|seed|secret|backup) (phrase|words)|助记词", re.I)
_PHRASE_WORD = re.compile(r"(\d\d?\W{0,2})?[a-z]{3,8}")
# A settings list goes on with a capitalised word, or with several.
_UNWORDED = re.compile(r"(?![A-Z][a-z]+$|[A-Z]+$|\W+$|on$|off$|none$)[!-~]{3,64}")


def form_clues(passages: Sequence[Passage]) -> Iterator[Clue]:
    for label, value in pairwise(passages):
        named = len(label.text) < 24 and SECRET_LABEL.search(label.text) and value.role in ("text", "typed", "pixels")
        if named and _UNWORDED.fullmatch(value.text) and not SECRET_LABEL.search(value.text):
            yield Clue.of(value, "credential", "credentials")
    words = [each for each in passages if _PHRASE_WORD.fullmatch(each.text)]
    if len(words) >= _FEWEST_WORDS and any(_PHRASE.search(each.text) for each in passages):
        yield from (Clue.of(each, "recovery_phrase", "credentials") for each in words)
    for boxes in split_numbers(passages):
        yield from (Clue.of(each, "account_id", "identity") for each in boxes if each.role == "typed")


def split_numbers(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    """Rows of three or more views that hold only digits. A calendar's or a keyboard's row counts up, and is none."""
    rows: list[list[Passage]] = []
    for passage in passages:
        if passage.role != "button" and re.fullmatch(r"\d{1,6}", passage.text):
            last, box = rows[-1][-1].bounds if rows else None, passage.bounds
            if last and last.top <= box.centre[1] <= last.bottom and last.left < box.left:
                rows[-1].append(passage)
            else:
                rows.append([passage])
    for row in rows:
        rising = sum(int(right.text) == int(left.text) + 1 for left, right in pairwise(row))
        counts_up = rising >= max(2, len(row) - 2)
        if len(row) >= 3 and sum(len(each.text) for each in row) >= _FEWEST_DIGITS and not counts_up:
            yield row
