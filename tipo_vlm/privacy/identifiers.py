"""Find patterned private values in text. A checksum or a numbering plan confirms each one that has it."""

import re
from collections.abc import Callable
from functools import lru_cache

import phonenumbers
from stdnum import iban, luhn
from stdnum.cn import ric
from stdnum.us import ssn

from tipo_vlm.privacy.categories import Span
from tipo_vlm.workspace import packaged_yaml


def _is_phone(text: str) -> bool:
    # A bare run of digits is more often an order or item number, unless it has the shape of a mobile's.
    if text.isdigit() and not re.fullmatch(r"1[3-9]\d{9}|[2-9]\d{9}|07\d{9}", text):
        return False
    if re.match(r"(19|20)\d\d([-./])\d\d?\2\d\d?\b", text):  # A date, with the hour after it.
        return False
    if re.fullmatch(r"\+\d[\d ().-]{9,}|\(\d{3}\) ?\d{3}[ -]\d{4}|(1[ -])?\d{3}-\d{3}-\d{4}", text):
        return True  # Nothing else is written so, whether or not the number has been allotted.
    return any(phonenumbers.PhoneNumberMatcher(text, region).has_next() for region in ("US", "CN", "GB"))


_CHECKS: dict[str, Callable[[str], bool]] = {
    "phone": _is_phone,
    "luhn": lambda text: luhn.is_valid(re.sub(r"\D", "", text)),
    "iban": iban.is_valid,
    "ric": ric.is_valid,
    "ssn": ssn.is_valid,
}
_RULES = [
    (rule["kind"], rule["category"], re.compile(rule["pattern"], re.X), _CHECKS.get(rule.get("check")))
    for rule in packaged_yaml(__package__, "rules.yaml")["identifiers"]
]


@lru_cache(maxsize=1 << 14)
def find_identifiers(text: str) -> tuple[Span, ...]:
    if not re.search(r"[\d@]", text):
        return ()
    return tuple(
        Span(match.start(), match.end(), kind, category)
        for kind, category, pattern, check in _RULES
        for match in pattern.finditer(text)
        if check is None or check(match[0])
    )
