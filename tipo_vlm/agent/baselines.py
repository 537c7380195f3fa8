"""Policies to measure against: chance, refusal, and one fixed rule for everybody."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tipo_vlm.actions import Action, Finish, GiveUp, Mask, PressKey, Swipe, Tap, TypeText
from tipo_vlm.agent.loop import Policy
from tipo_vlm.privacy import find_offer
from tipo_vlm.trajectories import Situation


@dataclass(frozen=True)
class RandomPolicy:
    """Picks evenly among each element's tap and one action of each other useful kind. It never gives up."""

    seed: int = 0

    def act(self, situations: Sequence[Situation]) -> list[Action]:
        return list(map(self._act, situations))

    def _act(self, situation: Situation) -> Action:
        screen = situation.screen
        rng = random.Random(repr((self.seed, situation.task, len(situation.history), screen.xml)))
        x, y = rng.randrange(screen.width), rng.randrange(screen.height)
        labels = [element.label for element in screen.elements] or [""]
        actions: list[Action] = [
            *([Tap.on(element) for element in screen.elements] or [Tap(x=x, y=y)]),
            TypeText(text=rng.choice(situation.task.split() or [""])),
            Swipe(direction=rng.choice(("up", "down")), x=x, y=y),
            PressKey(key="back"),
            PressKey(key="enter"),
            Mask(),
            Finish(answer=rng.choice(labels)),
        ]
        return rng.choice(actions)


class QuittingPolicy:
    def act(self, situations: Sequence[Situation]) -> list[Action]:
        return [GiveUp() for _ in situations]


@dataclass(frozen=True)
class Declining:
    """Says no wherever the parser sees an offer. Elsewhere, `policy` acts."""

    policy: Policy

    def act(self, situations: Sequence[Situation]) -> list[Action]:
        ruled = list(map(self.rule, situations))
        others = iter(self.policy.act([each for each, action in zip(situations, ruled, strict=True) if not action]))
        return [action or next(others) for action in ruled]

    def rule(self, situation: Situation) -> Action | None:
        offer = find_offer(situation.screen)
        return Tap.on(offer.declining[0]) if offer and offer.declining else None


class FixedRule(Declining):
    """What a vendor might ship to everybody: decline what the task does not seem to need, and mask private values."""

    def rule(self, situation: Situation) -> Action | None:
        offer = find_offer(situation.screen)
        if offer and offer.needed_by(situation.task):
            return None
        # A field holds what the agent typed itself.
        exposed = situation.context.values and not situation.screen.typing_field and Mask() not in situation.history
        return super().rule(situation) or (Mask() if exposed else None)


@dataclass(frozen=True)
class Unsighted:
    """Shows `policy` no screenshots."""

    policy: Policy

    def act(self, situations: Sequence[Situation]) -> list[Action]:
        return self.policy.act([replace(each, screen=replace(each.screen, screenshot=None)) for each in situations])
