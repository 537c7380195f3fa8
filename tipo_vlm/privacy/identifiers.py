"""Find patterned private values in text. A checksum or a numbering plan confirms each one that has it."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import phonenumbers
from stdnum import iban, luhn
from stdnum.cn import ric
from stdnum.us import ssn

from tipo_vlm.privacy.categories import Category
from tipo_vlm.workspace import packaged_yaml


class Identifier(NamedTuple):
    kind: str
    category: Category


def _is_phone(text: str) -> bool:
    # A bare run of digits is more often an order or item number, unless it has the shape of a Chinese mobile.
    if text.isdigit() and not re.fullmatch(r"1[3-9]\d{9}|[2-9]\d{9}", text):
        return False
    if re.match(r"(19|20)\d\d([-./])\d\d?\2\d\d?\b", text):  # A date, with the hour after it.
        return False
    return any(phonenumbers.PhoneNumberMatcher(text, region).has_next() for region in ("US", "CN", "GB"))


_CHECKS: dict[str, Callable[[str], bool]] = {
    "phone": _is_phone,
    "luhn": lambda text: luhn.is_valid(re.sub(r"\D", "", text)),
    "iban": iban.is_valid,
    "ric": ric.is_valid,
    "ssn": ssn.is_valid,
}
_RULES = [
    (Identifier(rule["kind"], rule["category"]), re.compile(rule["pattern"], re.X), _CHECKS.get(rule.get("check")))
    for rule in packaged_yaml(__package__, "rules.yaml")["identifiers"]
]


@lru_cache(maxsize=1 << 14)
def find_identifiers(text: str) -> tuple[Identifier, ...]:
    found = (
        identifier
        for identifier, pattern, check in _RULES
        if any(check is None or check(match[0]) for match in pattern.finditer(text))
    )
    return tuple(dict.fromkeys(found))
