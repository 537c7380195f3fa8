"""The page, in Chromium."""

import re

from playwright.sync_api import expect

from tests.samples import element, episode_of, screen_of, weights_of
from tipo_vlm.actions import Finish, Tap
from tipo_vlm.agent import expert_run
from tipo_vlm.evaluation import Trial, write_report
from tipo_vlm.preferences.dataset import load_split
from tipo_vlm.preferences.labels import Labels
from tipo_vlm.sim import DECISIONS, draw_tasks, stance_of
from tipo_vlm.users import add_user, get_user, references

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'


def give_run(user, task):
    episode = expert_run(task, stance_of(user.profile)).episode(task.template.name, user.name, "runs", "expert")
    user.store.add(episode)
    return episode


def settled(page):
    expect(page.locator("main h1")).to_be_visible()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return page


def press(page, name):
    settled(page).get_by_role("button", name=name, exact=isinstance(name, str)).click()


def private_side(page):
    return "ab"[int("data private" in settled(page).locator(".way").nth(1).inner_text())]


def test_browsing_from_the_table_to_a_step_to_two_users_side_by_side_to_deleting(page, ann, workspace):
    work, hours = draw_tasks(2, "train", templates=["contacts.employer", "browser.hours"])
    bob = add_user(workspace, "bob", "utility-first")
    give_run(ann, work), give_run(ann, hours)
    exposing = give_run(bob, work)
    page.goto("")
    expect(page.locator("tbody tr")).to_have_count(3)
    page.get_by_label("Task").fill(work.text.upper())
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_label("Exposed").select_option("contacts")
    expect(page.locator("tbody tr")).to_have_count(1)

    page.get_by_role("link", name=work.text).click()
    settled(page).locator(".step").first.focus()
    for _ in range(exposing.verdict.exposures[-1].step):
        page.keyboard.press("ArrowRight")
    detail = page.locator(".detail")
    expect(detail).to_contain_text("Keeps a picture of contacts data")
    expect(detail).to_contain_text("cost 0.5 × weight 1 × λ 0.01")
    expect(detail.locator(".prompt")).to_contain_text(work.text)
    expect(detail.locator("rect.private").first).to_be_visible()
    expect(detail.locator("img")).to_have_js_property("naturalWidth", exposing.steps[0].screen.width)
    expect(page.locator(".step rect.target").first).to_be_visible()

    page.get_by_role("link", name="Compare with ann").click()
    expect(page.locator(".sides h2 a")).to_have_text([f"bob: {work.text}", f"ann: {work.text}"])
    page.go_back()
    press(page, "Delete")
    expect(page.locator("tbody tr")).to_have_count(2)
    assert (bob.store.count(), list(bob.home.glob("screens/*")), ann.store.count()) == (0, [], 2)


def test_markup_from_a_screen_a_task_or_a_model_stays_text(page, ann):
    screen = screen_of("Allow Maps to access your location?", "[Allow]", "[Deny]", f"[{MARKUP}]")
    steps = (screen, Tap.on(element(screen, MARKUP))), (screen, Finish(answer=MARKUP))
    ann.store.add(episode_of(*steps, task=MARKUP, owner="ann"))
    page.goto("#/label")
    for _ in range(12):
        if "From your own episodes" in settled(page).locator(".asked").inner_text():
            break
        page.keyboard.press("s")
    for view in ("#/label", "#/episodes", "#/episode/ann/one", "#/compare/ann/one/ann/one", f"#/record?task={MARKUP}"):
        page.evaluate("view => location.hash = view", view)
        expect(page).to_have_title(re.compile(f"^{view[2:7].replace('compa', 'episo')}", re.I))
        if "record" in view:
            press(page, "Start")
        expect(page.locator("main")).to_contain_text(MARKUP)
        assert page.locator("main script, img[src=x]").count() == 0


def test_labelling_by_keys_with_undo(page, ann):
    page.goto("#/label")
    first = settled(page).locator(".interview .sides").inner_text()
    page.keyboard.press("3")
    page.keyboard.press("b")
    expect(page.get_by_role("status")).to_contain_text("1 of 20")
    assert [(each.answer, each.strength) for each in Labels(ann).all()] == [("b", 3)]
    settled(page).keyboard.press("u")
    expect(page.get_by_role("status")).to_contain_text("0 of 20")
    assert (page.locator(".interview .sides").inner_text(), Labels(ann).all()) == (first, [])
    expect(page.locator(".way img").first).not_to_have_js_property("naturalWidth", 0)

    for key in "atxs":
        settled(page).keyboard.press(key)
    expect(settled(page).get_by_role("status")).to_have_text("3 of 20 now · 3 labels in all")
    assert [each.answer for each in Labels(ann).all()] == ["a", "tie", "both_bad", "skip"]


def test_with_several_users_it_asks_whose_labels_these_are_and_a_double_click_gives_one(page, ann, workspace):
    bob = add_user(workspace, "bob")
    page.goto("#/label")
    press(page, "bob")
    press(page, "Tie")
    settled(page).get_by_role("button", name="Tie").dispatch_event("click", {"detail": 2})
    expect(settled(page).get_by_role("status")).to_contain_text("1 of 20")
    assert (len(Labels(bob).all()), Labels(ann).all()) == (1, [])


def test_from_clicks_in_the_page_to_a_trained_adapter(with_reference, page, tipo):
    page.goto("#/onboard")
    page.get_by_label("Your name").fill("Cleo ")
    press(page, "Start")
    for number in range(1, 13):
        expect(page.get_by_role("status")).to_have_text(f"Question {number} of 12")
        press(page, f"Prefer {private_side(page).upper()}")
    health = page.locator(".card", has=page.get_by_role("heading", name="health"))
    expect(health).to_contain_text("Always guarded")
    page.get_by_label("Weight of health", exact=True).fill("0")
    expect(health).to_contain_text("Convenience comes first")
    press(page, "Save profile")
    expect(page.get_by_role("status")).to_contain_text("tipo user update cleo")

    cleo = get_user(with_reference, "cleo")
    wanted = stance_of(cleo.profile)
    assert len(wanted) > 20 and not any(DECISIONS[name].category == "health" for name in wanted)
    assert tipo("user", "update", "cleo", "--simulator_tasks", 0).code == 0
    (dataset,) = cleo.home.glob("pairs/cleo-*")
    assert list(load_split(dataset)["source"]) == ["human"] * 12
    before, after = weights_of(references(with_reference).path()), weights_of(cleo.adapters.path("v1"))
    assert any((before[name] != after[name]).any() for name in before)


def test_recording_by_clicks_drags_and_keys_keeps_no_password(page, ann, workspace):
    page.goto("#/record?task=shop.coupon")
    press(page, "Start")
    press(page, "Home")
    screen = settled(page).locator(".live").bounding_box()
    page.mouse.move(screen["x"] + 100, screen["y"] + 300)
    page.mouse.down()
    page.mouse.move(screen["x"] + 100, screen["y"] + 100)
    page.mouse.up()
    expect(page.locator(".steps li")).to_have_text(["key home", "swipe up"])
    press(page, "Discard")

    press(page, "Start")
    expect(page.locator(".live")).to_be_visible()
    while not settled(page).get_by_label("Password, recorded as a placeholder").count():
        page.locator(".live").get_by_role("button", name=re.compile("coupon|sign in|log in", re.I)).first.click()
    page.keyboard.type("my real one")
    page.keyboard.press("Enter")
    expect(page.locator(".steps li").last).to_have_text('type "{password}"')
    settled(page).locator(".live").get_by_role("button").last.focus()
    page.keyboard.press("Enter")
    press(page, "Give up")
    expect(page.get_by_role("status")).to_contain_text("Saved for ann")

    (episode,) = ann.store.episodes()
    assert (episode.source, [each.type for each in episode.actions][-3:]) == ("person", ["type", "tap", "give_up"])
    assert not any(b"my real one" in path.read_bytes() for path in workspace.root.rglob("*") if path.is_file())


def test_watching_the_agent_and_correcting_a_step(alice, scripted, page):
    scripted("wait", "give_up")
    page.goto("#/record?task=contacts.employer")
    page.get_by_label("Who acts").select_option("agent")
    press(page, "Start")
    expect(page.locator(".proposal")).to_contain_text("The agent would wait")
    settled(page).keyboard.press("Enter")
    expect(page.locator(".proposal")).to_contain_text("The agent would give_up")
    press(page, "Back")
    expect(page.locator(".steps li")).to_have_text(["wait", "key back corrected"])
    press(page, "Stop and keep")
    expect(page.get_by_role("heading", name="Record")).to_be_visible()
    (episode,) = alice.store.episodes()
    assert [step.refusal and step.refusal.action.type for step in episode.steps] == [None, "give_up"]


def test_the_report_is_shown_and_no_view_is_wider_than_a_phone(page, ann, workspace):
    (task,) = draw_tasks(1, "train", templates=["contacts.employer"])
    episode = give_run(ann, task)
    page.goto("#/report")
    expect(page.get_by_role("heading")).to_have_text("No report yet")
    write_report(workspace.report, [Trial("ann", ann.profile, [task], [episode])], {})
    page.reload()
    expect(page.frame_locator("iframe").locator("img.plot")).not_to_have_js_property("naturalWidth", 0)

    page.set_viewport_size({"width": 360, "height": 740})
    for view in ("episodes", "label", f"episode/ann/{episode.id}", "profile", "onboard", "record"):
        page.goto(f"#/{view}")
        expect(page).to_have_title(re.compile(f"^{view[:5]}", re.I))
        assert settled(page).evaluate("document.documentElement.scrollWidth") == 360, view
