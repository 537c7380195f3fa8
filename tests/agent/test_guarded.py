"""Runs on a phone behind the real adb server, through the Python API."""

import pytest

from tests.samples import PAINTED, colours, commands, screen_of, tap_id
from tipo_vlm import Agent, Rules, TipoError
from tipo_vlm.actions import AskUser, PressKey, Tap, TypeText
from tipo_vlm.models.prompt import Rendering
from tipo_vlm.preferences import gather_lessons
from tipo_vlm.sim.served import ALWAYS
from tipo_vlm.workflows.run import Interrupted

CHECKOUT = "shop.optional-phone"


class Answers:
    def __init__(self, answer=True, on_take_over=lambda: False):
        self.answer, self.on_take_over, self.questions = answer, on_take_over, []

    def consent(self, question):
        self.questions.append(str(question))
        return self.answer

    def take_over(self, reason):
        return self.on_take_over()


@pytest.fixture
def agent(alice):
    return Agent("alice", alice.workspace)


def ordered(adbd):
    return bool(adbd.handset.phone.state.items("ordered"))


def test_with_nobody_to_ask_it_stops_before_paying(agent, serve, scripted):
    adbd = serve(CHECKOUT)
    scripted("wait", tap_id("place"), "finish")
    episode = agent.run("Order it.")
    assert (episode.outcome, len(episode.steps), ordered(adbd)) == ("needs_consent", 1, False)
    assert "may pay" in episode.reason
    assert gather_lessons([episode], agent.user.profile).pairs == []


@pytest.mark.parametrize("options", [{"person": Answers(True)}, {"rules": Rules(ask=False)}])
def test_with_consent_it_pays(agent, serve, scripted, options):
    adbd = serve(CHECKOUT)
    scripted(tap_id("place"), "finish")
    assert (agent.run("Order it.", adbd.serial, **options).outcome, ordered(adbd)) == ("finished", True)


@pytest.mark.parametrize(
    ("answer", "chosen", "outcome"), [(False, AskUser, "refused"), (PressKey(key="back"), PressKey, "finished")]
)
def test_a_refusal_or_a_correction_becomes_a_human_pair(agent, serve, scripted, answer, chosen, outcome):
    adbd = serve(CHECKOUT)
    scripted(tap_id("place"), "finish")
    assert (agent.run("Order it.", person=Answers(answer)).outcome, ordered(adbd)) == (outcome, False)
    pairs = gather_lessons(agent.user.store.episodes(), agent.user.profile).pairs
    assert [(type(pair.chosen), type(pair.rejected)) for pair in pairs if pair.source == "human"] == [(chosen, Tap)]


def test_a_human_pair_outranks_what_the_profile_would_choose(agent, scripted):
    scripted(tap_id("allow_always"), "finish")
    correct = Answers()
    correct.consent = lambda question: tap_id("allow_once")(question.situation)
    agent.run("shop.add-to-cart", "sim", person=correct, seed=1)
    pairs = gather_lessons(agent.user.store.episodes(), agent.user.profile).pairs
    assert [(pair.source, pair.category) for pair in pairs if not pair.situation.history] == [("human", "location")]


def test_a_dry_run_does_and_stores_nothing(agent, serve, scripted):
    adbd = serve(CHECKOUT)
    scripted(tap_id("place"))
    episode = agent.run("Order it.", rules=Rules(dry_run=True))
    assert (episode.outcome, len(episode.steps), "would ask" in episode.reason) == ("dry_run", 1, True)
    assert (commands(adbd.handset, "input"), agent.user.store.count()) == ([], 0)


@pytest.mark.parametrize(
    ("replies", "rules", "outcome", "steps"),
    [
        (["swipe up"], Rules(), "looping", 2),
        (['open "Shop"', "key home"] * 9, Rules(), "looping", 5),
        (["swipe up"], Rules(max_steps=1), "unfinished", 1),
        (["wait"], Rules(max_seconds=0), "timed_out", 0),
        (["Done! The task is finished."], Rules(), "invalid", 1),
        (["__import__('os').abort()"], Rules(), "invalid", 1),
        (['open "Nothing"'], Rules(), "unable", 1),
    ],
)
def test_each_way_to_stop_has_its_outcome(agent, serve, scripted, replies, rules, outcome, steps):
    serve()
    scripted(*replies)
    episode = agent.run("Do it.", rules=rules)
    assert (episode.outcome, len(episode.steps)) == (outcome, steps)


def test_time_spent_waiting_for_the_person_is_not_counted(agent, scripted, monkeypatch):
    clock, slow = [0], Answers()
    monkeypatch.setattr("tipo_vlm.agent.guarded.time", type("Time", (), {"monotonic": lambda: clock[0]}))
    slow.consent = lambda question: clock.insert(0, 10_000) or True
    scripted(tap_id("place"), "finish")
    assert agent.run(CHECKOUT, "sim", person=slow).outcome == "finished"


def test_ctrl_c_keeps_the_episode(agent, serve, scripted):
    def interrupt(situation):
        raise KeyboardInterrupt

    serve()
    scripted("swipe up", interrupt)
    with pytest.raises(Interrupted):
        agent.run("Do it.")
    assert [(each.outcome, len(each.steps)) for each in agent.user.store.episodes()] == [("interrupted", 1)]


def test_a_phone_that_is_lost_for_good_leaves_the_episode_so_far(agent, serve, scripted):
    adbd = serve()
    scripted("swipe up", lambda situation: adbd.handset.faults.update({"dropped-link": ALWAYS}) or "swipe down")
    assert agent.run("Do it.").outcome == "device_error"
    assert [len(each.steps) for each in agent.user.store.episodes()] == [2]


def test_after_a_lost_reply_it_looks_before_it_acts_again(agent, serve, scripted):
    adbd = serve()
    adbd.handset.faults["lost-reply"] = 1
    policy = scripted(tap_id("search"), "finish")
    assert agent.run("Do it.").outcome == "finished"
    assert policy.situations[1].screen.typing_field.name == "query"
    assert len(commands(adbd.handset, "input")) == 1


def test_even_unasked_it_does_not_pay_again_after_a_lost_reply(agent, serve, scripted):
    handset = serve().handset
    handset.still, handset.faults["lost-reply"] = screen_of("[Pay]"), 1
    scripted('tap "Pay"')
    episode = agent.run("Pay.", rules=Rules(ask=False))
    assert (episode.outcome, episode.steps[0].unconfirmed, len(commands(handset, "input"))) == (
        "needs_consent",
        True,
        1,
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [(("Update finished", "[OK]"), ("Delete all photos?", "[OK]")), (("Total $5", "[Pay]"), ("Total $500", "[Pay]"))],
)
def test_consent_is_for_what_the_screen_said_then(agent, serve, scripted, before, after):
    handset, person = serve().handset, Answers()
    handset.still = screen_of(*before)
    person.consent = lambda question: question.situation.screen.elements[0].label == before[0]

    def change(situation):
        handset.still = screen_of(*after, colour="grey")
        return Tap.on(situation.screen.elements[1])

    scripted(change)
    assert (agent.run("Go on.", person=person).outcome, commands(handset, "input")) == ("refused", [])


def test_an_action_that_a_secure_screen_held_back_is_not_recorded(agent, serve, scripted):
    handset = serve().handset
    scripted(lambda situation: handset.faults.update(secure=ALWAYS) or tap_id("search")(situation))
    episode = agent.run("Do it.")
    assert (episode.outcome, episode.steps) == ("handed_over", ())


def test_scrolling_a_page_that_the_tree_cannot_read_is_no_loop(agent, serve, scripted):
    handset, shades = serve().handset, iter(["red", "green", "blue", "grey"])
    handset.faults["empty-tree"] = ALWAYS

    def scroll(situation):
        handset.still = screen_of(colour=next(shades))
        return "swipe up"

    scripted(*[scroll] * 4, "finish")
    assert agent.run("Read on.").outcome == "finished"


def test_a_password_that_holds_a_named_secret_is_taken_out_whole(agent, serve, scripted):
    handset = serve("shop.coupon").handset
    scripted('type "{user}1984!x"', "finish")
    episode = agent.run("Log in as ann with ann1984!x", secrets={"user": "ann"})
    assert handset.phone.state.typed("password") == "ann1984!x"
    assert (episode.task, episode.actions[0].text) == ("Log in as {user} with {password}", "{password}")


def test_a_decision_that_the_screen_has_overtaken_is_made_again(agent, serve, scripted):
    adbd = serve()
    scripted(
        lambda situation: adbd.handset.phone.state.ask("contacts") or tap_id("search")(situation),
        tap_id("deny"),
        "finish",
    )
    episode = agent.run("Do it.")
    assert [step.screen.package for step in episode.steps] == ["com.android.permissioncontroller", "org.tipo.contacts"]
    assert len(commands(adbd.handset, "input")) == 1


@pytest.mark.parametrize(("helped", "outcome"), [(False, "handed_over"), (True, "finished")])
def test_a_secure_screen_goes_to_the_person_and_none_of_it_is_kept(agent, serve, scripted, helped, outcome):
    adbd = serve()
    handset, product = adbd.handset, adbd.task.content.products[0].name

    def leave():
        handset.phone.state.open(None)
        handset.faults.clear()
        return helped

    policy = scripted(lambda situation: handset.faults.update(secure=ALWAYS) or 'open "Shop"', "finish")
    assert agent.run("Do it.", person=Answers(on_take_over=leave)).outcome == outcome
    stored = [path.read_text() for path in agent.user.home.rglob("*.xml")]
    assert stored
    assert product not in "".join([*stored, *(each.screen.xml for each in policy.situations)])


def test_without_a_tree_it_acts_from_pixels_and_a_mask_covers_the_whole_frame(agent, serve, scripted):
    adbd = serve("shop.order-status")
    x, y = adbd.handset.screen().elements[1].bounds.centre
    adbd.handset.faults["empty-tree"] = ALWAYS
    policy = scripted(Tap(x=x, y=y), "mask", "finish")
    agent.run("Do it.", rules=Rules(ask=False))
    assert adbd.handset.phone.view().exposes
    assert "No view tree" in Rendering().text(policy.situations[0])
    (episode,) = agent.user.store.episodes()
    assert [colours(each.screen) for each in (*episode.steps[1:], policy.situations[2])] == [PAINTED] * 3


def test_a_task_that_the_phone_cannot_type_is_refused_before_the_first_step(agent, serve, scripted):
    adbd = serve()
    adbd.handset.faults["no-adb-keyboard"] = ALWAYS
    policy = scripted("finish")
    for task, secrets in [("Find Köln.", None), ("Log in.", {"word": "größer"})]:
        with pytest.raises(TipoError, match="install ADB Keyboard"):
            agent.run(task, secrets=secrets)
    assert policy.situations == []
    assert agent.run("Find Ann’s “work” — now.").outcome == "finished"


def test_a_secret_works_on_the_simulator_too(agent, scripted):
    scripted('type "{password}"', tap_id("sign_in"), tap_id("claim"), "finish")
    episode = agent.run("Claim my coupon. The password is {password}.", "sim", secrets={"password": "swordfish"})
    assert episode.verdict.success
    assert episode.actions[0] == TypeText(text="{password}")
    assert not [path for path in agent.user.home.rglob("*.*") if b"swordfish" in path.read_bytes()]
