"""A profile in plain words, and changing a user's."""

from dataclasses import dataclass

from tipo_vlm.privacy import CATEGORIES, Category, Profile
from tipo_vlm.privacy.profiles import as_yaml, save_profile
from tipo_vlm.sim import DECISIONS, stance_of
from tipo_vlm.sim.decisions import in_words
from tipo_vlm.users import User
from tipo_vlm.workspace import lock, read_text, write_atomically


@dataclass(frozen=True)
class Habits:
    """What an agent that follows a profile does in one category."""

    category: Category
    weight: float
    will: list[str]
    will_not: list[str]


def describe(profile: Profile) -> list[Habits]:
    stance = stance_of(profile)

    def habits(category: Category) -> Habits:
        names = [name for name, decision in DECISIONS.items() if decision.category == category]
        will, will_not = ([in_words(name) for name in names if (name in stance) == made] for made in (True, False))
        return Habits(category, profile.weight(category), will, will_not)

    return list(map(habits, CATEGORIES))


def set_weights(user: User, wanted: Profile) -> Profile:
    """Take `wanted`'s λ and weights. A file that was typed by hand, perhaps with comments, is kept beside it."""
    with lock(user.profile_path):
        if (text := read_text(user.profile_path)) != as_yaml(user.profile):
            write_atomically(user.profile_path.with_suffix(".previous.yaml"), text)
        profile = user.profile.model_copy(update={"lambda_": wanted.lambda_, "weights": wanted.weights})
        save_profile(profile, user.profile_path)
    return profile
