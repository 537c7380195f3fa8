"""Lessons with the private values taken out. They are judged on the episodes as recorded, and redacted afterwards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tipo_vlm.actions import Action, AskUser, Skip, Touch, free_text
from tipo_vlm.preferences.pairs import Example, Lessons, Pair, from_top_up
from tipo_vlm.privacy.ocr import Ocr
from tipo_vlm.privacy.passages import PLACEHOLDER
from tipo_vlm.privacy.redaction import Redactor
from tipo_vlm.privacy.watchlist import Watchlist
from tipo_vlm.trajectories import Episode, Situation
from tipo_vlm.trajectories.provenance import TOP_UP_COLLECTION, Source

KEYED = "it taps out a number on a keypad"
UNFOUNDED = "it would write a redacted value that its prompt does not hold"


class Redaction:
    """Each episode has placeholders of its own."""

    def __init__(self, sources: Iterable[Source], watchlist: Watchlist, ocr: Ocr) -> None:
        self._as_they_are = {each.name for each in sources if not each.redacted}
        self._watchlist = watchlist
        self._ocr = ocr
        self._numbers: dict[str, int] = {}

    def lessons(self, episodes: Sequence[Episode], found: Lessons) -> Lessons:
        """`found` in these episodes. A pair may hold an action of either, so both are redacted if one is."""
        sides = [each for contrast in found.contrasts or () for each in (*contrast.chosen, *contrast.rejected)]
        examples = [*found.pairs, *found.replay, *sides]
        if not examples or not any(map(self._wanted, episodes)):
            return found
        redactors = {each.id: self._learned(each, examples) for each in episodes}
        result = Lessons(dropped=found.dropped.copy(), settled=found.settled)

        def kept[AnyExample: Example](originals: Iterable[AnyExample]) -> list[AnyExample]:
            fit = []
            for original in originals:
                redactor = redactors[original.episode]
                if not redactor.keyed.isdisjoint(_sides(original).values()):
                    result.dropped[KEYED] += 1
                elif _founded(example := self._rewritten(original, redactor)):
                    fit.append(example)
                else:
                    result.dropped[UNFOUNDED] += 1
            return fit

        result.replay = kept(found.replay)
        for pair in kept(found.pairs):
            result.offer(pair)
        contrasts = (
            replace(each, chosen=(*kept(each.chosen),), rejected=(*kept(each.rejected),))
            for each in found.contrasts or ()
        )
        result.contrasts = found.contrasts and [each for each in contrasts if each.chosen and each.rejected]
        return result

    def _wanted(self, episode: Episode) -> bool:
        name = TOP_UP_COLLECTION if from_top_up(episode.id) else f"{episode.owner}/{episode.collection}"
        return name not in self._as_they_are

    def _learned(self, episode: Episode, examples: Sequence[Example]) -> Redactor:
        redactor, own = Redactor(self._watchlist, self._ocr), [each for each in examples if each.episode == episode.id]
        if own:
            taken = [(step.screen, step.action) for step in episode.steps]
            taken += [(step.screen, step.refusal.action) for step in episode.steps if step.refusal]
            redactor.learn([step.screen for step in episode.steps], taken, episode.task)
            # A simulator episode is played again for its pairs, which gives frames as they were before a mask.
            screens = {each.situation.screen.xml: each.situation.screen for each in own if episode.sim_task}
            actions = [(each.situation.screen, action) for each in own for action in _sides(each).values()]
            redactor.learn(list(screens.values()), actions)
        return redactor

    def _rewritten[AnyExample: Example](self, example: AnyExample, redactor: Redactor) -> AnyExample:
        seen = example.situation
        history = tuple(map(redactor.action, seen.history))
        # An id is a digest of the task among other things, against which a guess at the task could be tried.
        number = self._numbers.setdefault(example.episode, len(self._numbers) + 1)
        return replace(
            example,
            episode=example.episode if from_top_up(example.episode) else f"episode-{number}",
            situation=Situation(redactor.text(seen.task), history, redactor.screen(seen.screen), seen.context),
            recorded=(example.task, example.moment),
            **{side: redactor.action(action, seen.screen) for side, action in _sides(example).items()},  # type: ignore[arg-type]
        )


def _sides(example: Example) -> dict[str, Action]:
    return {"chosen": example.chosen} | ({"rejected": example.rejected} if isinstance(example, Pair) else {})


def _founded(example: Example) -> bool:
    """Copying a placeholder teaches copying the value. Making one up would teach a model to type placeholders."""
    if isinstance(example.chosen, AskUser | Skip):
        return True  # The choice to ask or to skip is the lesson, and its wording goes into no app.
    seen = example.situation
    written = PLACEHOLDER.findall(" ".join(free_text(example.chosen).values()))
    known = " ".join([seen.task, seen.screen.xml, *_recalled(seen)]) if written else ""
    return all(each in known for each in written)


def _recalled(situation: Situation) -> Iterator[str]:
    for action in situation.history:
        yield from [action.target.label] if isinstance(action, Touch) and action.target else free_text(action).values()
