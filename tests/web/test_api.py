import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.testclient import TestClient

from kindof import read_decisions
from kindof.review import default_path
from kindof.web.page import LOCALES, STATIC


def labels(rows):
    return [row["label"] for row in rows]


def queued(client, **filters):
    return [q["hyponym"]["label"] for q in client.get("/api/queue", params=filters).json()["questions"]]


def decide(client, hyponym, action, **more):
    questions = client.get("/api/queue").json()["questions"]
    question = next(q for q in questions if q["hyponym"]["label"] == hyponym)
    return client.post("/api/decisions", json={"question": question, "action": action, **more})


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("CREME", ["crème fraîche"]),
        ("frai\u0302che", ["crème fraîche"]),
        ("che", ["cheese", "cheddar", "crème fraîche"]),
        ("creme-fraiche ", ["crème fraîche"]),
        (" ", []),
        (".*", []),
    ],
)
def test_search_is_blind_to_case_and_accents_and_ranks_beginnings_first(client, query, found):
    assert labels(client.get("/api/search", params={"q": query}).json()) == found


def test_an_entry_has_the_whole_family(client):
    entry = client.get("/api/term", params={"id": "cheese"}).json()
    assert labels(entry["ancestors"]) == ["cheese", "dairy", "food"]
    assert labels(entry["children"]["rows"]) == ["cheddar", "pizza"]
    assert labels(entry["siblings"]["rows"]) == ["cheese", "crème fraîche"]
    assert entry["descendants"] == 4


def test_a_cycle_that_no_root_leads_to_is_still_in_the_tree(client):
    assert labels(client.get("/api/children").json()["rows"]) in (["egg", "food"], ["food", "hen"])


def test_prune_and_place_answer_each_input(client):
    links = [{"hyponym": "pizza", "hypernym": "cheese"}, {"hyponym": "oak", "hypernym": "tree"}]
    pizza, oak = client.post("/api/prune", json={"links": links}).json()
    assert (pizza["verdict"], pizza["descendants"], labels(pizza["suggestion"])) == ("drop", 2, ["dish"])
    assert (oak["verdict"], oak["hyponym"]) == ("keep", {"label": "oak"})
    brie, unknown = client.post("/api/place", json={"terms": ["brie", "zzz"]}).json()
    assert labels(brie["chain"]) == ["soft cheese", "cheese", "dairy"]
    assert (unknown["verdict"], unknown["hypernym"]) == ("unplaced", None)


def test_the_queue_is_worst_first_and_filters(client):
    client.post("/api/queue", json={"terms": ["brie"]})
    assert queued(client) == ["pizza", "spoon", "brie"]
    assert queued(client, branch="dairy") == ["pizza", "brie"]
    assert queued(client, kind="placement") == ["brie"]


def test_undo_withdraws_only_its_own_decision(client, food):
    first = decide(client, "pizza", "reject").json()
    decide(client, "spoon", "accept")
    assert client.post("/api/undo", json={"id": first["id"]}).is_success
    assert queued(client) == ["pizza"]
    assert read_decisions(default_path(food)).rulings == {("spoon", "soup"): True}
    assert client.post("/api/undo", json={"id": first["id"]}).status_code == 400


@pytest.mark.parametrize(("parent", "cause"), [("calzone", "cycle"), ("pizza", "cycle"), ("nope", "no node")])
def test_an_impossible_move_is_refused_and_not_recorded(client, food, parent, cause):
    assert cause in decide(client, "pizza", "move", parent=parent).json()["error"]
    assert not read_decisions(default_path(food)).entries


def test_a_deferred_term_comes_back_after_a_restart(client, make_app):
    client.post("/api/queue", json={"terms": ["brie"]})
    decide(client, "brie", "defer")
    again = TestClient(make_app(), base_url="http://localhost")
    again.get("/download/sheet")  # Waits for the check to end.
    assert queued(again, state="deferred") == ["brie"]


def test_decisions_made_at_once_are_all_kept(client, food):
    terms = [f"term {number}" for number in range(20)]
    client.post("/api/queue", json={"terms": terms})
    with ThreadPoolExecutor(20) as pool:
        assert all(pool.map(lambda term: decide(client, term, "move", parent="dish").is_success, terms))
    assert read_decisions(default_path(food)).rulings == {(term, "dish"): True for term in terms}


def test_the_download_is_the_file_as_it_now_stands_with_the_changes(client, food):
    decide(client, "pizza", "move")
    food.write_bytes(food.read_bytes() + b"stew\tdish\tadded meanwhile\n")
    expected = food.read_bytes().replace(b"pizza\tcheese", b"pizza\tdish")
    assert client.get("/download/taxonomy").content == expected


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example:8000"},
        {"Host": "localhost.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://localhost:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.get("/api/children", headers=headers).status_code == 403
    assert client.post("/api/place", json={"terms": ["brie"]}, headers=headers).status_code == 403


def test_a_wildcard_host_admits_addresses_but_not_names(make_app):
    client = TestClient(make_app(host="0.0.0.0"))
    assert client.get("/", headers={"Host": "192.0.2.7:8000"}).is_success
    assert client.get("/", headers={"Host": "rebound.example"}).status_code == 403


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b'{"terms": "brie"}', 400),
        (b'{"terms": [" "]}', 400),
        (b'{"terms": ["\xff"]}', 400),
        (b'{"terms": ["\\ud800"]}', 400),
        (b'{"terms": [], "tpo": 1}', 400),
        (b"[" * 100_000, 400),
        (json.dumps({"terms": ["a"] * 10_001}).encode(), 400),
        (b" " * (3 << 20), 413),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_gets_its_cause(client, body, status):
    response = client.post("/api/place", content=iter([body]))
    assert response.status_code == status
    assert response.json()["error"]


def test_an_unknown_id_is_not_found(client):
    for path in ("term?id=x", "links?id=x", "children?id=x", "queue?branch=x"):
        assert client.get(f"/api/{path}").status_code == 404


def test_openapi_describes_each_endpoint_and_its_references_resolve(client):
    response = client.get("/openapi.json")
    document = response.json()
    assert set(document["paths"]) == {r.path for r in client.app.routes if r.path.startswith("/api/")}
    assert set(re.findall(r'/schemas/(\w+)"', response.text)) <= set(document["components"]["schemas"])


def test_each_language_has_every_message_with_the_same_blanks():
    blanks = [
        {key: set(re.findall(r"{\w+}", str(text))) for key, text in json.loads(path.read_bytes()).items()}
        for path in LOCALES.glob("*.json")
    ]
    assert blanks == [blanks[0]] * 3
    scripts = "".join(path.read_text("utf-8") for path in STATIC.glob("scripts/*.js"))
    assert set(re.findall(r'\b(?:t|phrase)\("([\w.]+)"', scripts)) <= set(blanks[0])
