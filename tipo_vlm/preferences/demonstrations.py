"""The rows that SFT learns from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from tipo_vlm.models.prompt import Rendering, reply_messages
from tipo_vlm.preferences.pairs import Example
from tipo_vlm.preferences.rows import DEMONSTRATION_FEATURES, EXAMPLE_FEATURES, row_of
from tipo_vlm.preferences.tables import Fields, Table, write_table


def write_demonstrations(examples: Iterable[Example], rendering: Rendering, user: str, path: Path) -> Table:
    """One row for each situation. `shares` says how often each of its `replies` was shown, the commonest first."""
    shown: dict[str, Counter[str]] = {}

    def situations() -> Iterator[Fields]:
        for example in examples:
            if example.moment not in shown:
                shown[example.moment] = Counter()
                yield row_of(example, rendering, user)
            shown[example.moment][rendering.spell(example.chosen, example.situation.screen)] += 1

    def with_replies(row: Fields, counts: Counter[str]) -> Fields:
        replies, times = zip(*counts.most_common(), strict=True)
        shares = [each / counts.total() for each in times]
        return {**row, "completion": reply_messages(replies[0]), "replies": replies, "shares": shares}

    draft = path.with_suffix(".draft")
    write_table(draft, situations(), EXAMPLE_FEATURES.arrow_schema)
    write_table(path, map(with_replies, Table(draft), shown.values(), strict=True), DEMONSTRATION_FEATURES.arrow_schema)
    draft.unlink()
    return Table(path)
