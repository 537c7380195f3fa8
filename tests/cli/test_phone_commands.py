"""`run`, `collect --device`, `doctor` and `eval --adb`, through the real adb server."""

import base64
import io
import os
import signal
import threading
from pathlib import Path

import pytest

from tests.samples import PAINTED, colours, commands, screen_of, tap_id
from tipo_vlm.actions import TypeText
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.preferences.dataset import load_split
from tipo_vlm.sim import SimPhone
from tipo_vlm.sim.served import ALWAYS
from tipo_vlm.trajectories import Episode


@pytest.fixture
def keys(monkeypatch):
    """Put a terminal on standard input, with these lines typed into it."""

    def attach(*lines):
        terminal = io.StringIO("".join(f"{line}\n" for line in lines))
        terminal.isatty = lambda: True
        monkeypatch.setattr("sys.stdin", terminal)

    return attach


@pytest.mark.parametrize("password", ["Tr0ub4dor&3 <x>", "größer-als-42"])
@pytest.mark.parametrize("named", [True, False], ids=["named", "only in the task"])
def test_a_password_is_nowhere_after_a_login_with_a_dropped_link(
    tipo, alice, serve, scripted, monkeypatch, password, named
):
    adbd = serve("shop.coupon")
    handset, state = adbd.handset, adbd.handset.phone.state
    state.content.slots["password"] = password
    state.content.words["claimed"] = f"Claimed with {password}"  # An app that repeats it.
    monkeypatch.setenv("TIPO_SECRET_PW", password)

    def with_fault(fault, reply):
        return lambda situation: handset.faults.update({fault: 1}) or (reply(situation) if callable(reply) else reply)

    def drop_link_while_typing(phone, action):
        if isinstance(action, TypeText) and not dropped:
            dropped.append(action)
            handset.faults["lost-reply" if password.isascii() else "dropped-link"] = 1
        feel(phone, action)

    dropped, feel, typing = [], SimPhone.feel, 'type "{pw}"' if named else f'type "{password}"'
    monkeypatch.setattr(SimPhone, "feel", drop_link_while_typing)
    policy = scripted("swipe up", typing, with_fault("lost-reply", tap_id("sign_in")), tap_id("claim"), "finish")
    result = tipo("run", "--user", "alice", *["--secret", "pw"] * named, f"Sign in with {password} for my coupon.")
    assert (result.code, state.data["claimed"], len(dropped)) == (0, True, 1)
    last = next(alice.store.episodes()).steps[-1].screen
    assert [colours(last, each.bounds) for each in last.elements if "Claimed with {" in each.label] == [PAINTED]

    pairs = tipo("pairs", "--user", "alice", "--simulator_tasks", "1", "--json")
    rows = load_split(Path(pairs.json[0]["path"]), "replay").remove_columns("images").to_list()
    assert "my coupon" in str(rows)
    prompts = [Rendering().text(each) for each in policy.situations[0 if named else 2 :]]
    files = [path.read_bytes() for path in alice.workspace.root.rglob("*") if path.is_file()]
    everything = b"".join(
        [*files, *(text.encode() for text in (result.out, result.err, str(rows), *prompts, *handset.logcat))]
    )
    assert not [form for form in (password[:6].encode(), base64.b64encode(password.encode())) if form in everything]


@pytest.fixture(autouse=True)
def interruptible():
    """A shell starts its background jobs with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_a_secret_is_never_taken_from_the_command_line(tipo, alice):
    given = tipo("run", "--user", "alice", "--device", "sim", "--secret", "pw=hunter2", "Log in.")
    missing = tipo("run", "--user", "alice", "--device", "sim", "--secret", "pw", "Log in.")
    assert (given.code, "hunter2" in given.err, missing.code, "set TIPO_SECRET_PW" in missing.err) == (
        2,
        False,
        2,
        True,
    )


def test_each_step_is_shown_and_without_a_terminal_it_stops_before_paying(tipo, alice, serve, scripted):
    adbd = serve("shop.optional-phone")
    adbd.handset.faults["not-idle"] = 3
    scripted("swipe up", tap_id("place"))
    result = tipo("run", "--user", "alice", "--device", adbd.serial, "Order it.", "--json")
    step, ending = result.json
    assert (step["action"]["type"], step["level"], step["tree"], step["seconds"] > 0) == ("swipe", 0, False, True)
    assert (result.code, ending["outcome"], "--yes" in ending["reason"]) == (1, "needs_consent", True)


@pytest.mark.parametrize(
    ("lines", "outcome", "first"),
    [
        (["y"], "finished", "tap"),
        ([""], "refused", "ask"),
        ([], "refused", "ask"),
        (["c", "oops", "key back"], "finished", "key"),
        (["#1"], "finished", "tap"),
    ],
)
def test_the_person_at_the_terminal_decides(tipo, alice, serve, scripted, keys, lines, outcome, first):
    adbd = serve("shop.optional-phone")
    scripted(tap_id("place"), "finish")
    keys(*lines)
    result = tipo("run", "--user", "alice", "Order it.", "--json")
    assert "may pay something" in result.err
    assert (result.json[0]["action"]["type"], result.json[-1]["outcome"]) == (first, outcome)
    assert bool(adbd.handset.phone.state.items("ordered")) == (lines == ["y"])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_run_and_keeps_its_episode(tipo, alice, serve, scripted, number):
    serve()
    scripted("swipe up", lambda situation: signal.raise_signal(number))
    result = tipo("run", "--user", "alice", "Do it.", "--json")
    assert (result.code, result.json[-1]["outcome"]) == (130, "interrupted")
    assert len(Episode.load(Path(result.json[-1]["path"]), alice.home / "screens").steps) == 1


@pytest.fixture
def collect(tipo, alice, tmp_path):
    def run(*phones, text="One.\r\n\r\n# Not a task\nTwo.\nOne.\n  Three.  "):
        (tmp_path / "tasks.txt").write_text(text, encoding="utf-8-sig")
        devices = [word for phone in phones for word in ("--device", phone.serial)]
        return tipo("collect", "--user", "alice", "--tasks", tmp_path / "tasks.txt", *devices, "--json")

    return run


def test_phones_collect_at_once_and_a_rerun_adds_nothing(collect, alice, serve, scripted):
    phones, together = [serve(), serve()], threading.Barrier(2, timeout=30)
    scripted(lambda situation: (together.wait(), "finish")[1])
    first, second = collect(*phones), collect(*phones)
    assert (first.code, first.json[-1]["episodes"], second.json[-1]["already_stored"]) == (0, 4, 4)
    assert sorted(each.task for each in alice.store.episodes()) == ["One.", "One.", "Three.", "Two."]
    assert [len(commands(phone.handset, "input", "keyevent", "3")) for phone in phones] == [2, 2]


@pytest.mark.parametrize("fault", ["no-injection", "killed", "screen-off", "dropped-link"])
def test_a_broken_phone_leaves_its_tasks_to_the_others(collect, serve, scripted, fault):
    broken, sound = serve(), serve()
    broken.handset.faults[fault] = ALWAYS
    scripted("finish")
    result = collect(broken, sound, text="One.\nTwo.")
    assert (result.json[-1]["episodes"], result.json[-1]["left"], broken.serial in result.err) == (2, 0, True)


def test_a_task_that_cannot_be_done_holds_up_no_other(collect, serve, scripted):
    scripted('open "Nothing"', "finish")
    assert collect(serve(), text="One.\nTwo.").json[-1]["outcomes"] == {"unable": 1, "finished": 1}


def test_a_task_that_has_paid_is_not_done_again(tipo, alice, serve, scripted, tmp_path):
    adbd = serve()
    adbd.handset.still = screen_of("[Pay]")
    scripted('tap "Pay"', lambda situation: adbd.handset.faults.update(secure=ALWAYS) or "swipe up")
    (tmp_path / "tasks").write_text("Pay.")
    command = ("collect", "--user", "alice", "--tasks", tmp_path / "tasks", "--device", adbd.serial, "--yes", "--json")
    assert tipo(*command).json[0]["outcome"] == "handed_over"
    assert tipo(*command).json[-1]["already_stored"] == 1


def test_ctrl_c_keeps_every_phones_episode_and_a_rerun_does_those_tasks(collect, alice, serve, scripted):
    phones, together = [serve(), serve()], threading.Barrier(2, timeout=30)

    def interrupt(situation):
        if situation.history and together.wait() == 0:
            os.kill(os.getpid(), signal.SIGINT)
        return "wait" if situation.history else "swipe up"

    scripted(interrupt)
    assert collect(*phones).code == 130
    assert [each.outcome for each in alice.store.episodes()] == ["interrupted"] * 2
    scripted("finish")
    assert collect(*phones).json[-1]["episodes"] == 4


@pytest.mark.parametrize(
    ("text", "said"), [("# Nothing\n", "holds no task"), ("One.\n" + "x" * 3000, "line 2"), ("O\0n\0", "UTF-8")]
)
def test_a_bad_file_of_tasks_is_refused(collect, serve, text, said):
    result = collect(serve(), text=text)
    assert (result.code, said in result.err) == (2, True)


def test_the_doctor_gives_each_phones_state_and_remedy(tipo, alice, adb, serve):
    sound, plain, locked_out = serve(), serve(), serve(connect=False)
    plain.handset.faults.update({"no-adb-keyboard": ALWAYS, "no-injection": ALWAYS})
    locked_out.handset.faults["unauthorized"] = ALWAYS
    adb.client.connect(locked_out.serial)
    result = tipo("doctor", "--json")
    checks = {each["name"]: (each["status"], each["detail"]) for each in result.json}
    assert result.code == 1
    assert {
        checks[name][0] for name in ("adb", "model", sound.serial, f"{sound.serial} typing", f"{sound.serial} input")
    } == {"ok"}
    assert "install ADB Keyboard" in checks[f"{plain.serial} typing"][1]
    assert "Security settings" in checks[plain.serial][1]
    assert "accept the prompt" in checks[locked_out.serial][1]
    assert "gpu" in checks
    assert tipo("doctor", "--device", sound.serial).code == 0


def test_evaluation_over_adb_gives_the_figures_of_evaluation_in_process(tipo, alice):
    for policy in ("expert", "adapter"):
        command = ("eval", "--user", "alice", "--policy", policy, "--episodes", "3", "--json")
        assert tipo(*command, "--adb").json == tipo(*command).json != []
