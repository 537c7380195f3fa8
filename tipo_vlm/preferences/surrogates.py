"""Made-up values in the place of placeholders, for training.

A model that has only seen `[name_1]` ties its choices to that spelling, and falls back on old habits at a real name.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from faker import Faker

from tipo_vlm.preferences.tables import Fields
from tipo_vlm.privacy.passages import PLACEHOLDER

_PROVIDERS = {
    "name": "{{first_name}} {{last_name}}",
    "phone": "{{basic_phone_number}}",
    "email": "{{safe_email}}",
    "address": "{{building_number}} {{street_name}}",
    "card": "{{credit_card_number}}",
    "iban": "{{iban}}",
    "id_number": "{{ssn}}",
    "number": "{{ean8}}",
    "secret": "{{word}}{{building_number}}",
}
_IN_CHINESE = {"name": "{{name}}", "phone": "{{phone_number}}", "address": "{{street_address}}"}
_HAN = re.compile("[\u3400-\u9fff]")


class WithSurrogates(Sequence[Fields]):
    """Redacted rows. A placeholder has one value throughout its episode; those for whole texts stay as they are."""

    def __init__(self, rows: Sequence[Fields]) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> Any:
        return _filled(self._rows[index], "", False)


def _filled(value: Any, episode: str, chinese: bool) -> Any:
    if isinstance(value, dict):
        if "episode" in value:
            episode, chinese = value["episode"], bool(_HAN.search(value["task"]))
        return {name: _filled(each, episode, chinese) for name, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, episode, chinese) for each in value]
    if isinstance(value, str):
        return PLACEHOLDER.sub(lambda found: _surrogate(found[0], episode, chinese), value)
    return value


@lru_cache(maxsize=1 << 12)
def _surrogate(placeholder: str, episode: str, chinese: bool) -> str:
    kind = placeholder[1:].rpartition("_")[0]
    if kind not in _PROVIDERS:
        return placeholder
    locale, forms = ("zh_CN", _IN_CHINESE) if chinese and kind in _IN_CHINESE else ("en_US", _PROVIDERS)
    faker = _faker(locale)
    faker.seed_instance(f"{episode}/{placeholder}")
    return str(faker.parse(forms[kind]))


_faker = cache(Faker)
