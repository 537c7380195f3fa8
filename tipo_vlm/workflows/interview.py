"""Ask a user questions, keep their answers, and fit a profile to them."""

import random
import threading
from contextlib import suppress
from functools import cache
from itertools import islice

from tipo_vlm.agent import expert_run
from tipo_vlm.preferences.agenda import Agenda, belief_from
from tipo_vlm.preferences.labels import Answer, Label, Labels
from tipo_vlm.preferences.pairs import from_top_up
from tipo_vlm.preferences.questions import Question
from tipo_vlm.privacy import Profile
from tipo_vlm.sim import DECISIONS, draw_tasks, templates_in
from tipo_vlm.trajectories.index import Index
from tipo_vlm.users import User
from tipo_vlm.workspace import TipoError

ONBOARDING_QUESTIONS = 12
# Each try reads episodes. After this many that hold no question, the simulator supplies one.
_OWN_TRIES = 3


@cache
def warm_up() -> None:
    """Load the simulator, and let the parser read each template's screens, which it then remembers."""
    for task in draw_tasks(len(templates_in("train")), "train"):
        expert_run(task, frozenset(DECISIONS))


class Interview:
    """Safe to share between threads. Any number of them, in any process, may label for one user at once."""

    def __init__(self, user: User, index: Index | None = None) -> None:
        self.user = user
        self.labels = Labels(user)
        self._agenda = Agenda(index or Index(user.store))
        self._unfit: set[str] = set()
        self._lock = threading.Lock()

    def prepare(self) -> None:
        """Read the episodes and labels now, so that the first question is as quick as the rest."""
        with suppress(TipoError):  # A damaged label is for its own user to hear of, when they are asked.
            next(self._agenda.items(self.labels.all(), (), ()))

    def next_question(self, busy: frozenset[str] = frozenset()) -> Question:
        """With its sides shuffled. `busy` are the keys of questions that are being shown elsewhere."""
        with self._lock:
            labels, tries = self.labels.all(), 0
            taken = {each.key for each in labels} | self._unfit | busy
            for item in self._agenda.items(labels, self.labels.standing(), taken):
                tries += not (simulated := item.key.startswith("simulator/"))
                if simulated or tries <= _OWN_TRIES:
                    try:
                        question = item.ask(item.key)
                    except TipoError:  # An episode is damaged, or has just been deleted.
                        question = None
                    if question:
                        return random.SystemRandom().choice([question, question.swapped()])
                    self._unfit.add(item.key)
        raise TipoError(f"there is nothing left to ask {self.user.name}")

    def answer(self, question: Question, answer: Answer, strength: int = 2, onboarding: bool = False) -> Label:
        """`strength` is 1 for slightly, 2 for clearly and 3 for strongly."""
        user = self.user
        if not user.profile_path.exists():
            raise TipoError(f"the user {user.name} has been forgotten, so this answer was not kept")
        with user.workspace.working_for(user.name):
            if not all(from_top_up(side.episode) or side.episode in user.store for side in question.sides):
                raise TipoError("this question's episode has been deleted, so the answer was not kept")
            return self.labels.add(question, answer, strength, onboarding)

    def undo(self, label_id: str | None = None) -> Question:
        """Take back a label, or the latest. Its question is returned, to be asked again."""
        labels = reversed(self.labels.all())
        for label in islice((each for each in labels if label_id in (None, each.id)), 1):
            question = self.labels.question(label)
            for screen in question.screens:
                if screen.screenshot:
                    screen.screenshot.hold()
            self.labels.remove(label)
            return question
        raise TipoError("there is no such label to take back")

    def fitted_profile(self) -> Profile:
        """The user's profile, with the λ and weights that their answers suggest. It is not saved."""
        telling = [each for each in self.labels.standing() if each.topic and each.answer != "both_bad"]
        if not telling:
            raise TipoError(f"{self.user.name} has given no answer that a profile could be fitted to")
        fitted = belief_from(telling).profile()
        return self.user.profile.model_copy(update={"lambda_": fitted.lambda_, "weights": fitted.weights})
