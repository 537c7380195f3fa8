import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx2

from tipo_vlm.preferences.labels import Labels
from tipo_vlm.workflows.interview import Interview


def label(client, answer="a"):
    question = client.post("api/users/ann/questions").json()
    return client.post("api/labels", json={"ticket": question["ticket"], "answer": answer}).json()["label"]


def test_a_label_that_was_acknowledged_survives_a_kill(ann, workspace):
    command = [sys.executable, "-m", "tipo_vlm", "record", "--user", "ann", "--json", "--workspace", workspace.root]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            address, view = json.loads(server.stdout.readline())["url"].split("#")
            with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
                acknowledged = [label(client), label(client, "b")]
                server.kill()
        finally:
            server.kill()
    labels = Labels(ann)
    assert (view, [each.id for each in labels.all()]) == ("/record?owner=ann", acknowledged)
    assert all(screen.screenshot.size for each in labels.all() for screen in labels.question(each).screens)


def test_two_tabs_are_asked_different_things_and_lose_nothing(ann, client):
    with ThreadPoolExecutor(2) as tabs:
        acknowledged = list(tabs.map(lambda answer: label(client, answer), "abababab"))
    stored = Labels(ann).all()
    assert sorted(acknowledged) == [each.id for each in stored]
    assert len({each.key for each in stored}) == 8


def test_a_question_is_answered_once_and_a_tab_takes_back_only_its_own_label(ann, client):
    reply = {"ticket": client.post("api/users/ann/questions").json()["ticket"], "answer": "a"}
    mine = client.post("api/labels", json=reply).json()["label"]
    assert client.post("api/labels", json=reply).status_code == 404
    theirs = label(client)
    again = client.post("api/users/ann/undo", json={"label": mine}).json()
    assert [each.id for each in Labels(ann).all()] == [theirs]
    assert client.get(again["sides"][1]["frames"][0]["image"]).content.startswith(b"\x89PNG")


def test_a_tab_that_has_fallen_behind_can_neither_act_on_a_recording_nor_discard_it(ann, client):
    stale = client.post("api/recording", json={"owner": "ann", "task": "Look around."}).json()["sight"]
    move = {"sight": stale, "action": {"type": "wait"}}
    assert [client.post("api/recording/steps", json=move).status_code for _ in range(2)] == [200, 409]
    assert client.delete(f"api/recording?sight={stale}&keep=false").status_code == 409
    assert len(client.get("api/recording").json()["steps"]) == 1


def test_two_servers_that_answer_one_question_keep_both_labels_and_the_later_stands(ann):
    first, second = Interview(ann), Interview(ann)
    earlier, later = first.next_question(), second.next_question()
    kept = [first.answer(earlier, "a"), second.answer(later, "tie")]
    assert (first.labels.all(), first.labels.standing()) == (kept, kept[1:])
    second.undo()
    assert first.labels.standing() == kept[:1]
