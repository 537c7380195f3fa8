"""A person's trade-off between privacy and convenience."""

from pathlib import Path
from typing import Annotated

import yaml
from pydantic import BeforeValidator, ConfigDict, Field

from tipo_vlm.privacy.categories import Category
from tipo_vlm.privacy.watchlist import Watchlist
from tipo_vlm.workspace import Record, TipoError, read_yaml, write_atomically


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


Weight = Annotated[float, BeforeValidator(_not_boolean), Field(ge=0)]


class Profile(Record, Watchlist):
    model_config = ConfigDict(validate_by_name=True)

    lambda_: Weight = Field(alias="lambda")
    """The utility lost per unit of privacy cost. Finishing a task is worth 1."""
    weights: Annotated[dict[Category, Weight], BeforeValidator(lambda weights: weights or {})] = Field(default={})
    """How much each category counts. One that is left out counts 1."""

    def weight(self, category: Category) -> float:
        return self.weights.get(category, 1.0)

    def bonus(self, decision: str) -> float:
        """What one of the simulator's private choices is worth, beyond what λ and the weights say."""
        return 0.0

    def gain(self, category: Category, avoided_cost: float, price: float) -> float:
        """The utility that a private choice adds. This person wants it where that is positive."""
        return self.lambda_ * self.weight(category) * avoided_cost - price


PRESETS = {
    name: Profile.model_validate({"lambda": value})
    for name, value in {"privacy-first": 0.5, "balanced": 0.1, "utility-first": 0.01}.items()
}


def load_profile(source: str | Path) -> Profile:
    """A preset by its name, or a YAML file."""
    if str(source) in PRESETS:
        return PRESETS[str(source)]
    path = Path(source)
    if not path.exists():
        raise TipoError(f"the profile {str(source)!r} is neither a file nor one of {', '.join(PRESETS)}")
    return Profile.from_stored(read_yaml(path), path)


def as_yaml(profile: Profile) -> str:
    return yaml.safe_dump(profile.stored(), sort_keys=False, allow_unicode=True)


def save_profile(profile: Profile, path: Path) -> None:
    write_atomically(path, as_yaml(profile))
