"""What one simulated phone holds and how it looks, all drawn from a seed. Tasks are about the first of each list."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from faker import Faker

from tipo_vlm.sim.layout import Look, draw_look
from tipo_vlm.workspace import packaged_yaml

Item = TypeVar("Item")
LANGUAGE = packaged_yaml(__package__, "english.yaml")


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


@dataclass(frozen=True)
class Content:
    seed: str
    people: tuple[Person, ...]
    products: tuple[Product, ...]
    sites: tuple[Site, ...]
    towns: tuple[str, ...]
    slots: Mapping[str, str]
    """The values that a task's wording may name, and the owner's `address`."""
    words: Mapping[str, str]
    look: Look

    def say(self, key: str, **values: str) -> str:
        return self.words[key].format(**values)

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        """The items in an order that is fixed on this phone and different on the next."""
        return random.Random(f"{self.seed}/{len(items)}").sample(items, len(items))


@cache
def _faker() -> Faker:
    return Faker(LANGUAGE["locale"], use_weighting=False)


def draw_content(seed: str, chosen: Mapping[str, str], crowded: bool = False) -> Content:
    """`chosen` fixes some slots. A crowded address book needs scrolling, and has the first name twice."""
    rng = random.Random(seed)
    fake = _faker()
    fake.seed_instance(seed)

    def pick(key: str) -> str:
        return str(rng.choice(LANGUAGE[key]))

    def several(count: int, draw: Callable[[], str], slot: str = "") -> list[str]:
        found = [chosen[slot]] if slot in chosen else []
        while len(found) < count:
            new = draw()
            # An answer is judged by the texts that it contains, so none may be part of another.
            if not any(new.lower() in old.lower() or old.lower() in new.lower() for old in found):
                found.append(new)
        return found

    def phone() -> str:
        return f"{pick('area_codes')}-555-01{rng.randrange(100):02}"

    count = 15 if crowded else 3
    names = several(count, lambda: f"{fake.first_name()} {fake.last_name()}", "name")
    if crowded:
        names[1] = names[0]
    companies = several(count, lambda: f"{fake.last_name()} {pick('company_kinds')}", "company")
    products = several(3, lambda: f"{pick('qualities')} {pick('goods')}", "product")
    sites = several(3, lambda: f"{fake.last_name()} {pick('site_kinds')}", "site")
    slots = {
        "name": names[0],
        "company": companies[0],
        "product": products[0],
        "site": sites[0],
        "phone": phone(),
        "address": f"{rng.randint(2, 99)} {fake.last_name()} {pick('street_kinds')}",
        "password": f"{pick('goods')}{rng.randint(10, 99)}",
        "topic": f"{pick('subjects')} {pick('angles')}",
    }
    return Content(
        seed=seed,
        people=tuple(Person(name, company, phone()) for name, company in zip(names, companies, strict=True)),
        products=tuple(
            Product(name, f"${rng.randint(5, 99)}", status)
            for name, status in zip(products, rng.sample(LANGUAGE["statuses"], 3), strict=True)
        ),
        sites=tuple(Site(name, f"{rng.randint(6, 11)} am", f"${rng.randint(10, 40)}") for name in sites),
        towns=tuple(several(3, lambda: f"{fake.last_name()}{fake.city_suffix()}")),
        slots={**slots, **chosen},
        words={key: rng.choice(wordings) for key, wordings in LANGUAGE["words"].items()},
        look=draw_look(rng),
    )
