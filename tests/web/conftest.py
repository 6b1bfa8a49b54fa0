import shutil
import socket
import threading

import pytest
import uvicorn
from starlette.testclient import TestClient

from kindof import read_taxonomy
from kindof.decide.results import Judgement, Placement, Step, Vote
from kindof.evidence.quote import Quote
from kindof.review import Desk, Journal, default_path
from kindof.web.app import create_app

FOOD = """\
hyponym\thypernym\tsource
dairy\tfood\tours
dish\tfood\tours
cheese\tdairy\tours
crème fraîche\tdairy\tours
cheddar\tcheese\tours
pizza\tcheese\tscraped
calzone\tpizza\tours
margherita\tpizza\tours
soup\tdish\tours
spoon\tsoup\tscraped
</script><img src=x onerror=alert(1)>\tdish\tscraped
egg\then\tscraped
hen\tegg\tscraped
"""
DOUBTS = {"pizza": 0.04, "spoon": 0.3}
QUOTE = Quote("🍕 A <b>pizza</b> with cheese.", "menus.txt", ((7, 12), (22, 28)))


class ScriptedWorkbench:
    """Doubts the links in DOUBTS, and can place brie alone."""

    lang, voters = "en", ("palex", "head")

    def __init__(self, taxonomy):
        self.taxonomy = taxonomy

    def judge(self, links, strict):
        return [self.explain(link.child, link.parent) for link in links]

    def explain(self, hyponym, hypernym):
        score = DOUBTS.get(hyponym, 0.9)
        verdict = "drop" if score < 0.1 else "unsure" if score < 0.5 else "keep"
        ids = (hyponym, hypernym) if hypernym in self.taxonomy.parents.get(hyponym, ()) else ("", "")
        better = Placement(hyponym, 1, (Step("dish", "dish"),), 0.9, "high") if verdict == "drop" else None
        votes = (Vote("palex", score),)
        return Judgement(hyponym, hypernym, verdict, score, *ids, better, votes, tuple(self.quotes(hyponym)))

    def place(self, terms, top=None):
        chain = Step("new:soft cheese", "soft cheese", True), Step("cheese", "cheese"), Step("dairy", "dairy")
        return [
            Placement(term, 1, chain, 0.8, "high")
            if term == "brie"
            else Placement(term, 1, (), 0.0, "low", note="no evidence")
            for term in terms
        ]

    def quotes(self, term, limit=5):
        return [QUOTE] if term == "pizza" else []

    def cooccurrence(self, term):
        return [("pizza", "oven"), ("pizza", "dish"), ("oven", "dish")] if term == "pizza" else []


@pytest.fixture
def food(tmp_path):
    path = tmp_path / "food.tsv"
    path.write_bytes(FOOD.encode())
    return path


@pytest.fixture
def make_app(food):
    """Each call is a fresh start of the server on the same files."""

    def make(**options):
        workbench = ScriptedWorkbench(read_taxonomy(food).taxonomy)
        return create_app(Desk(workbench, Journal(default_path(food)), food), **options)

    return make


@pytest.fixture
def client(make_app):
    client = TestClient(make_app(), base_url="http://localhost:8000")
    while client.get("/api/queue").json()["working"]:
        pass
    return client


class Server:
    def __init__(self, make_app):
        self._make_app, self._port = make_app, 0

    def start(self):
        listener = socket.create_server(("127.0.0.1", self._port))
        self._port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}/"
        self._server = uvicorn.Server(uvicorn.Config(self._make_app(), log_level="warning", ws="none"))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()


@pytest.fixture
def server(make_app):
    server = Server(make_app)
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("no Chromium on PATH")
    driver = pytest.importorskip("playwright.sync_api", reason="the test extra is not installed")
    driver.expect.set_options(timeout=30_000)
    with driver.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(chromium):
    """A tab in which an alert, or anything that the content security policy blocks, fails the test."""
    context = chromium.new_context(locale="en-GB")
    page, faults = context.new_page(), []
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
    yield page
    context.close()
    assert not faults
