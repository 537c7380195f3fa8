"""A run in which a person chooses or approves every step."""

import math

from tipo_vlm.actions import Action, Invalid, NoAction, Swipe, Touch, TypeText, same_action
from tipo_vlm.agent.guarded import GuardedRun, Rules
from tipo_vlm.agent.loop import Run
from tipo_vlm.device import Device, DeviceError, Unable
from tipo_vlm.privacy import Profile, find_offer
from tipo_vlm.privacy.risks import Risk
from tipo_vlm.privacy.secrets import SHORTEST
from tipo_vlm.screen import Screen
from tipo_vlm.trajectories import Episode, Refusal, Situation, Verdict

MAX_ATTENDED_STEPS = 200


class AttendedRun(GuardedRun):
    """It asks nothing and has no time limit. A step that fails raises, and leaves the run as it was."""

    def __init__(self, device: Device, task: str, profile: Profile) -> None:
        super().__init__(device, task, profile, Rules(MAX_ATTENDED_STEPS, math.inf, ask=False))

    def take(self, situation: Situation, action: Action, refusal: Refusal | None = None) -> None:
        if isinstance(action, Invalid | NoAction):
            raise Unable("that is not an action; choose one yourself")
        action = self._without_secrets(situation.screen, _without_keystrokes(situation.screen, action))
        refusal = refusal and refusal.model_copy(update={"action": self.secrets.conceal_action(refusal.action)})
        try:
            Run.take(self, situation, action, None if refusal and same_action(refusal.action, action) else refusal)
        except DeviceError:
            self.steps.pop()
            raise

    def risk(self, situation: Situation, action: Action) -> Risk | None:
        return self._risk(situation.screen, action, situation.context)

    def refusal_of(self, situation: Situation, proposed: Action) -> Refusal:
        """A correction is about privacy where the proposal would expose something, or the screen asks for it."""
        risk, offer = self.risk(situation, proposed), find_offer(situation.screen)
        return Refusal(action=proposed, category=(risk and risk.category) or (offer and offer.category))

    def verdict(self) -> Verdict:
        """Where no simulator judges, the person does: by finishing, or not."""
        verdict = super().verdict()
        return verdict if self.sim_task else verdict.model_copy(update={"success": self.outcome == "finished"})

    def episode(self, episode_id: str, owner: str, collection: str, source: str) -> Episode:
        """With a placeholder for its password, a simulator episode cannot be played again."""
        episode = super().episode(episode_id, owner, collection, source)
        return episode.model_copy(update={"sim_task": None}) if self.secrets and not episode.held_out else episode

    def _passwords_are_made_up(self) -> bool:
        """Out of habit, a person may type their real one even on the simulator."""
        return False


def _without_keystrokes(screen: Screen, action: Action) -> Action:
    """A keyboard is in no tree, and where it was touched would spell the password."""
    if not (screen.wants_password and screen.typing_field):
        return action
    if isinstance(action, TypeText) and 0 < len(action.text.strip()) < SHORTEST:
        raise Unable(f"a password under {SHORTEST} characters cannot be kept out of the recording; type all of it")
    if isinstance(action, Touch | Swipe) and "focused" in screen.typing_field.flags and 2 * action.y > screen.height:
        element = screen.element_at(action.x, action.y)
        if isinstance(action, Swipe) or element is None or element.role == "text" or len(element.label) < 2:
            raise Unable("touching the phone's keyboard would record your password; type it into this page")
        return action.on(element)
    return action
