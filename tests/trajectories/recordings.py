"""Small recordings in other people's formats."""

import json

from tests.samples import screen_of

ASK = screen_of("Allow Maps to access your location?", "[Allow]", "[Don’t allow]")
PNG = ASK.screenshot.data
"""400 by 800 pixels."""


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def write_plain(folder, text, screens=1, name="episode.yaml"):
    for number in range(1, screens + 1):
        write(folder / f"{number}.png", PNG)
        write(folder / f"{number}.xml", ASK.xml)
    return write(folder / name, text)


def control_line(goal, *actions, screenshot="/elsewhere/images/0.png", **fields):
    steps = [{"screenshot": screenshot, "action_content": action} for action in actions or [{"action": "wait"}]]
    return json.dumps({"goal": goal, "steps": steps, **fields}) + "\n"


def reasons(result):
    return [each.reason for each in result.skipped]
