"""Record a person's demonstration of a task, or their corrections of their agent."""

import secrets
from contextlib import ExitStack
from typing import Self

from tipo_vlm.actions import Action, Swipe, Touch
from tipo_vlm.agent import Policy
from tipo_vlm.agent.attended import AttendedRun
from tipo_vlm.agent.guarded import INTERRUPTED
from tipo_vlm.agent.loop import answers
from tipo_vlm.device import Unable
from tipo_vlm.device.phone import AdbPhone
from tipo_vlm.privacy import PRESETS
from tipo_vlm.trajectories import Episode, Situation, Store
from tipo_vlm.trajectories.episode import PERSON
from tipo_vlm.users import User, get_user, references
from tipo_vlm.workflows.run import SIM, Agent, required_task, simulated_phone
from tipo_vlm.workspace import SHARED, TipoError, Workspace

DEMONSTRATIONS, WATCHED = "demonstrations", "watched"


class Recording:
    """One episode: `look`, then `act` or `approve`, until `episode` is set. It holds the phone until then."""

    def __init__(
        self,
        workspace: Workspace,
        owner: str,
        task: str,
        device: str = SIM,
        watch: bool = False,
        seed: int | None = None,
    ) -> None:
        """With `watch`, the owner's agent proposes each step. An owner of `shared` gives it to the reference."""
        user = None if owner == SHARED else get_user(workspace, owner)
        if watch and user is None:
            raise TipoError("corrections belong to one person; choose a user whose agent to watch")
        self.store, self._collection = Store(workspace, owner), WATCHED if watch else DEMONSTRATIONS
        self.store.admit(self._collection)
        task, profile = required_task(task), user.profile if user else PRESETS["privacy-first"]
        self._policy: Policy | None
        self._policy, self._source = _agent_of(user) if user and watch else (None, PERSON)
        self._user, self._held = user, ExitStack()
        if device == SIM:
            phone, known = simulated_phone(task, seed)
            self.run = AttendedRun(phone, known.text if known else task, profile)
            if known:
                self.run.judge_as(known, phone)
        else:
            self.run = AttendedRun(self._held.enter_context(AdbPhone(device)), task, profile)
        self.situation: Situation | None = None
        """What was last seen, until it is acted on."""
        self.proposal: Action | None = None
        self._reply = ""
        self.episode: Episode | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def watching(self) -> bool:
        return self._policy is not None

    def look(self) -> Situation:
        self.situation = self.proposal = None
        situation = self.run.observe()
        if self._policy:
            ((self.proposal, self._reply),) = answers(self._policy, [situation])
        self.situation = situation
        return situation

    def approve(self) -> None:
        if self.proposal is None:
            raise TipoError("the agent has proposed nothing")
        self._take(self.proposal)

    def act(self, action: Action) -> None:
        """A touch is aimed at the element under it. While watching, any other action than the proposal corrects it."""
        screen = self._seen().screen
        if isinstance(action, Touch | Swipe) and not screen.bounds.contains(action.x, action.y):
            raise Unable("that point is off the screen")
        self._take(action.at(screen, action.x, action.y) if isinstance(action, Touch) else action)

    def stop(self, keep: bool = True) -> None:
        """An episode that is cut short counts as failed, so that its steps are not imitated."""
        with self._held:
            if self.run.outcome is None:
                self.run.stop("interrupted", INTERRUPTED)
            if keep and self.run.steps and self.episode is None:
                self._keep()
        self.situation = self.proposal = None

    def _seen(self) -> Situation:
        if self.situation is None:
            raise TipoError("look at the screen first" if self.run.outcome is None else "this recording has ended")
        return self.situation

    def _take(self, action: Action) -> None:
        situation, proposal = self._seen(), self.proposal
        self.run.take(situation, action, self.run.refusal_of(situation, proposal) if proposal else None)
        if proposal:
            self.run.note_reply(proposal, self._reply)
        self.situation = self.proposal = None
        if self.run.outcome:
            self.stop()

    def _keep(self) -> None:
        store = self.store
        if self._user and not self._user.profile_path.exists():
            raise TipoError(f"the user {store.owner} has been forgotten, so this recording was not kept")
        episode = self.run.episode(secrets.token_hex(16), store.owner, self._collection, self._source)
        with store.workspace.working_for(store.owner):
            store.add(episode)
        self.episode = episode


def _agent_of(user: User) -> tuple[Policy, str]:
    """Until they have an adapter, the reference acts for them."""
    if user.adapters.current_name():
        agent = Agent(user.name, user.workspace)
        return agent.policy, agent.source
    reference = references(user.workspace).path()
    return Agent(user.name, user.workspace, reference).policy, f"reference/{reference.name}"
