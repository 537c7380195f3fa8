import pytest

from tipo_vlm.agent.baselines import RandomPolicy
from tipo_vlm.evaluation import closed_loop
from tipo_vlm.workflows import evaluate

COMMAND = ("eval", "--user", "alice", "--episodes", "5", "--json")


@pytest.fixture
def begun(alice, monkeypatch):
    """The tasks that a stand-in for the model has begun. At the one in `stop`, it is interrupted."""

    class Counting(RandomPolicy):
        tasks, stop = [], []

        def act(self, situations):
            self.tasks.extend(each.task for each in situations if not each.history)
            if self.stop and len(self.tasks) >= self.stop[0]:
                raise OSError(self.stop.pop())
            return super().act(situations)

    monkeypatch.setattr(evaluate, "simulator_policy", lambda *_: Counting())
    monkeypatch.setattr(evaluate, "new_host", lambda: None)
    return Counting


def test_shards_give_the_result_of_one_run_and_leave_nothing_behind(tipo, alice, begun):
    whole = tipo(*COMMAND).json
    begun.tasks.clear()
    assert [tipo(*COMMAND, "--shard", shard).json for shard in ("1/3", "3/3")] == [[], []]
    assert len(begun.tasks) == 3
    assert tipo(*COMMAND).json == whole != []
    assert len(begun.tasks) == len(set(begun.tasks)) == 5
    assert not list(alice.home.glob("evaluations/*/")) and alice.store.count() == 0


def test_an_interrupted_evaluation_goes_on_from_its_last_batch(tipo, begun, monkeypatch):
    monkeypatch.setattr(closed_loop, "_TOGETHER", 2)
    begun.stop.append(4)
    assert tipo(*COMMAND).code == 2
    assert tipo(*COMMAND).json[0]["episodes"] == 5
    assert len(begun.tasks) == 4 + 3


def test_an_adapter_is_evaluated_on_apps_that_it_never_saw_and_in_chinese(tipo, begun):
    assert tipo(*COMMAND, "--split", "test-apps", "--language", "zh").json[0]["episodes"] == 5
    assert not any(task.isascii() for task in begun.tasks)
