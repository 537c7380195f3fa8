import os
import shutil
import threading

import httpx2
import pytest

from tipo_vlm.users import add_user
from tipo_vlm.web import Site


@pytest.fixture
def ann(workspace):
    return add_user(workspace, "ann", "privacy-first")


@pytest.fixture
def site(workspace):
    served = Site(workspace)
    thread = threading.Thread(target=served.serve)
    thread.start()
    yield served
    served.stop()
    thread.join()


@pytest.fixture
def client(site):
    with httpx2.Client(base_url=site.url, trust_env=False, timeout=60) as opened:
        yield opened


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (program or os.environ.get("CI")):
        pytest.skip("there is no chromium on the path")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


@pytest.fixture
def page(chromium, site):
    """No test may end with a script's error, or with a request that went anywhere else."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    with chromium.new_context(base_url=site.url) as context:
        opened, faults = context.new_page(), []
        opened.on("pageerror", faults.append)
        opened.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        opened.on("request", lambda request: request.url.startswith(site.url) or faults.append(request.url))
        opened.on("dialog", lambda dialog: dialog.accept())
        yield opened
    assert faults == []
