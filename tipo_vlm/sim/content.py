"""What one simulated phone holds and how it looks, all drawn from a seed. Tasks are about the first of each list."""

import random
import string
import threading
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

from faker import Faker

from tipo_vlm.sim.layout import Look, draw_look
from tipo_vlm.sim.wording import Phrasebook
from tipo_vlm.workspace.errors import TipoError, unknown

_DRAWS = 1000
_WILDCARDS = {"#": string.digits, "%": string.digits[1:], "?": string.ascii_lowercase}
_FAKER_IN_USE = threading.RLock()


@dataclass(frozen=True)
class Person:
    name: str
    company: str
    phone: str


@dataclass(frozen=True)
class Product:
    name: str
    price: str
    status: str
    """Of the owner's earlier order for it."""


@dataclass(frozen=True)
class Site:
    name: str
    opens: str
    fee: str


class _Drawn(dict[str, str]):
    """Draws what it lacks."""

    def __init__(self, known: Mapping[str, str], draw: Callable[[str], str]) -> None:
        super().__init__(known)
        self._draw = draw

    def __missing__(self, key: str) -> str:
        return self.setdefault(key, self._draw(key))


@dataclass(frozen=True)
class Content:
    seed: str
    book: Phrasebook
    people: tuple[Person, ...]
    products: tuple[Product, ...]
    sites: tuple[Site, ...]
    towns: tuple[str, ...]
    look: Look
    _slots: Mapping[str, str]
    _words: Mapping[str, str]
    _values: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def slots(self) -> Mapping[str, str]:
        """What a task or a word may name in braces: the first of each list, and the owner's details."""
        return _Drawn(self._slots, lambda kind: self.values(kind)[0])

    @cached_property
    def words(self) -> Mapping[str, str]:
        return _Drawn(self._words, lambda key: random.Random(f"{self.seed}/{key}").choice(self._listed("words", key)))

    def say(self, key: str, **values: str) -> str:
        return self.words[key].format_map(ChainMap(values, self.slots))  # type: ignore[arg-type]

    def values(self, kind: str) -> tuple[str, ...]:
        """Three of one of the wording's kinds of value."""
        if kind not in self._values:
            patterns, fake = self._listed("values", kind), _faker(self.book.phone["locale"])

            def draw() -> str:
                pattern = fake.random.choice(patterns)
                return str(fake.parse("".join(fake.random.choice(_WILDCARDS.get(each, each)) for each in pattern)))

            with _FAKER_IN_USE:
                fake.seed_instance(f"{self.seed}/{kind}")
                self._values[kind] = tuple(_several(3, draw, self._slots, kind))
        return self._values[kind]

    def app_name(self, name: str) -> str:
        return self.book.names.get(name, name)

    def shuffled[Item](self, items: Sequence[Item]) -> list[Item]:
        """The items in an order that is fixed on this phone and different on the next."""
        return [items[index] for index in _order(self.seed, len(items))]

    def _listed(self, section: str, key: str) -> list[str]:
        known: Mapping[str, list[str]] = getattr(self.book, section)
        if key not in known:
            raise unknown(f"key of the simulator's {section}", key, known)
        return known[key]


@lru_cache(maxsize=1024)
def _order(seed: str, length: int) -> list[int]:
    return random.Random(f"{seed}/{length}").sample(range(length), length)


@cache
def _faker(locale: str) -> Any:
    """Faker's front adds nothing for one locale, and costs more than a draw."""
    return Faker(locale, use_weighting=False).factories[0]


def _several(count: int, draw: Callable[[], str], chosen: Mapping[str, str], slot: str) -> list[str]:
    found = [chosen[slot]] if slot in chosen else []
    for _ in range(_DRAWS):
        new = draw()
        # An answer is judged by the texts that it contains, so none may be part of another.
        if not any(new.lower() in old.lower() or old.lower() in new.lower() for old in found):
            found.append(new)
        if len(found) == count:
            return found
    raise TipoError(f"the simulator needs {count} values for {slot!r} of which none is part of another")


def draw_content(seed: str, book: Phrasebook, chosen: Mapping[str, str], crowded: bool = False) -> Content:
    """`chosen` fixes some slots. A crowded address book needs scrolling, and has the first name twice.

    Stored episodes are replayed from their seeds, so the order of these draws stays as it is.
    """
    rng, lists = random.Random(seed), book.phone
    fake = _faker(lists["locale"])

    def pick(key: str) -> str:
        return str(rng.choice(lists[key]))

    def form(name: str, *parts: object) -> str:
        return str(lists["forms"][name].format(*parts))

    def phone() -> str:
        return form("phone", pick("area_codes"), rng.randrange(100))

    with _FAKER_IN_USE:
        fake.seed_instance(seed)
        count = 15 if crowded else 3
        names = _several(count, lambda: form("name", fake.first_name(), fake.last_name()), chosen, "name")
        if crowded:
            names[1] = names[0]
        companies = _several(count, lambda: form("company", fake.last_name(), pick("company_kinds")), chosen, "company")
        products = _several(3, lambda: form("product", pick("qualities"), pick("goods")), chosen, "product")
        sites = _several(3, lambda: form("site", fake.last_name(), pick("site_kinds")), chosen, "site")
        slots = {
            "name": names[0],
            "company": companies[0],
            "product": products[0],
            "site": sites[0],
            "phone": phone(),
            "address": form("address", rng.randint(2, 99), fake.last_name(), pick("street_kinds")),
            "password": form("password", pick("goods"), rng.randint(10, 99)),
            "topic": form("topic", pick("subjects"), pick("angles")),
        }
        return Content(
            seed=seed,
            book=book,
            people=tuple(Person(name, company, phone()) for name, company in zip(names, companies, strict=True)),
            products=tuple(
                Product(name, form("money", rng.randint(5, 99)), status)
                for name, status in zip(products, rng.sample(lists["statuses"], 3), strict=True)
            ),
            sites=tuple(
                Site(name, form("hour", rng.randint(6, 11)), form("money", rng.randint(10, 40))) for name in sites
            ),
            towns=tuple(_several(3, lambda: f"{fake.last_name()}{fake.city_suffix()}", {}, "town")),
            _slots={**slots, **chosen},
            _words={key: rng.choice(book.words[key]) for key in lists["words"]},
            look=draw_look(rng),
        )
