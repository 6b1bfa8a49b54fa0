import pytest

from kindof import Taxonomy, read_taxonomy
from kindof.taxonomy.walk import cycles

HARSH = {"keep": 2, "drop": 2}
"""Parameters under which every link that may be dropped is."""


def verdicts(report):
    return {(found.hyponym, found.hypernym): found.verdict for found in report}


def test_stated_links_are_kept_and_a_contradicted_one_is_not(bench, pantry):
    found = {(found.hyponym, found.hypernym): found for found in bench(pantry).prune()}
    brie, pizza = found["brie", "cheese"], found["pizza", "cheese"]
    assert brie.verdict == "keep" and pizza.verdict != "keep" and brie.score > pizza.score
    assert brie.better is None and pizza.better.hypernym == "dish"
    assert {"genus", "palex"} <= {vote.voter for vote in brie.votes}
    text, _, marks = next(quote for quote in brie.quotes if quote.text.startswith("Brie is"))
    assert [text[start:end] for start, end in marks] == ["Brie", "cheese"]


def test_the_report_answers_every_row_as_it_is_spelled(bench, method, written, tmp_path):
    rows = [
        ["Brie ", "CHEESES"],
        ["brie", "cheeses"],
        ["cheese", "Cheese"],
        ["crème  fraîche", "dairy_product"],
        ['5" nail', "Fastener (metal)"],
        ["???", "=1+1"],
        ["1,2-dichloroethane", "豆腐"],
    ]
    given = written("in.tsv", "hyponym\thypernym\n" + "".join("\t".join(row) + "\n" for row in rows))
    bench(given, method=method).prune().write_report(tmp_path / "report.tsv")
    header, *answers = (
        line.split("\t") for line in (tmp_path / "report.tsv").read_text("utf-8").splitlines()
    )
    assert header[:4] == ["hyponym", "hypernym", "verdict", "score"]
    assert [answer[:2] for answer in answers] == rows
    for answer in answers:
        assert len(answer) == len(header)
        assert answer[2] in ("keep", "drop", "unsure") and 0 <= float(answer[3]) <= 1


def test_repeats_self_links_and_cycles_are_reported(bench, pairs):
    extra = [("Brie", "cheese"), ("fish", "fish"), ("food", "brie"), ("apples", "apple")]
    report = bench(pairs + extra).prune()
    repeat, itself, closing, plural = report[-4:]
    assert f"repeats line {pairs.index(('brie', 'cheese')) + 1}" in repeat.note
    assert repeat.score == report[pairs.index(("brie", "cheese"))].score
    assert (itself.verdict, itself.score) == ("drop", 0) and "itself" in itself.note
    assert closing.verdict != "keep" and "in a cycle" in closing.note
    assert (plural.verdict, plural.note) == ("unsure", "both ends are one term")
    assert {found.child for found in report if "in a cycle" in found.note} == {"brie", "cheese", "food"}
    assert "fish" not in report.orphans


def test_some_link_of_a_cycle_is_never_kept(bench):
    report = bench([("brie", "cheese"), ("cheese", "brie")], parameters={"keep": 0, "support": 0}).prune()
    assert [found.verdict for found in report] == ["keep", "unsure"]


def test_lack_of_evidence_is_never_a_reason_to_drop(bench, pairs):
    unknown = [("zorblat", "cheese"), ("brie", "quuxling"), ("zorblat", "quuxling"), ("gralt vimp", "fish")]
    found = verdicts(bench(pairs + unknown, parameters=HARSH).prune())
    assert found["pizza", "cheese"] == "drop"
    assert {found[pair] for pair in unknown} == {"unsure"}


def test_a_broader_link_is_dropped_only_when_strict(bench, skos):
    path = skos({"c": ("cheese", None, None), "p": ("pizza", "c", None)})
    workbench = bench(path, parameters=HARSH)
    [lenient], [strict] = workbench.prune(), workbench.prune(strict=True)
    assert (lenient.verdict, strict.verdict) == ("unsure", "drop")
    assert "skos:broader" in lenient.note and not workbench.prune().edits


def test_evidence_is_pooled_over_a_node_s_labels(bench, skos):
    concepts = {
        "c": ("fromage|cheese", None, None),
        "b": ("zorblat|brie", "c", None),
        "q": ("vimp", "c", None),
    }
    found = {found.hyponym: found for found in bench(skos(concepts)).prune()}
    assert (found["zorblat"].hypernym, found["zorblat"].verdict) == ("fromage", "keep")
    assert found["zorblat"].score > found["vimp"].score and found["zorblat"].quotes


def test_a_file_s_own_definitions_are_evidence(bench, written):
    def judged(definition):
        text = f"[Term]\nid: X:1\nname: cheese\n\n[Term]\nid: X:2\nname: zorblat\n{definition}is_a: X:1\n"
        return bench(written("mine.obo", f"format-version: 1.2\n\n{text}")).prune()[0]

    bare, defined = judged(""), judged('def: "A blue cheese ripened in caves." []\n')
    assert defined.verdict == "keep" and defined.score > bare.score
    assert "ripened in caves" in defined.quotes[0].text and "mine.obo" in defined.quotes[0].source


def test_a_node_with_no_label_in_the_language_is_left_alone(bench, skos):
    path = skos({"c": ("cheese", None, None), "b": ("brie", "c", None), "q": ("queso azul", "c", None)})
    path.write_text(path.read_text().replace('azul"@en', 'azul"@es'))
    found = bench(path).prune(strict=True)[1]
    assert (found.hyponym, found.verdict) == ("queso azul", "unsure") and "no label" in found.note


class TestOut:
    @pytest.fixture
    def annotated(self, written, pairs):
        rows = (f"{child}\t{parent}\tby {child[::-1]}\r\n" for child, parent in pairs)
        return written("in.tsv", "hyponym\thypernym\tnote\r\n" + "".join(rows))

    def pruned(self, bench, path, high):
        parameters = {"keep": 0, "high": high}
        report = bench(path, decisions={("pizza", "cheese"): False}, parameters=parameters).prune()
        report.save(out := path.with_name("out.tsv"))
        before, after = (set(file.read_bytes().splitlines(keepends=True)) for file in (path, out))
        assert before - after == {b"pizza\tcheese\tby azzip\r\n"}
        return report, after - before

    def test_a_sure_better_parent_takes_the_link_s_place(self, bench, annotated):
        report, added = self.pruned(bench, annotated, high=0)
        assert added == {b"pizza\tdish\tby azzip\r\n"} and not report.orphans

    def test_otherwise_the_orphan_stays_and_is_reported(self, bench, annotated):
        report, added = self.pruned(bench, annotated, high=2)
        assert added == {b"pizza\t\tby azzip\r\n"} and report.orphans == ["pizza"]
        assert [row[0] for row in report.rows() if "no parent" in row[-1]] == ["pizza"]

    def test_the_harshest_pruning_loses_no_node_and_makes_no_cycle(self, bench, annotated, tmp_path):
        report = bench(annotated, parameters=HARSH | {"high": 0}).prune()
        report.save(tmp_path / "out.tsv")
        after = read_taxonomy(tmp_path / "out.tsv").taxonomy
        assert report.edits and report.source.nodes.keys() <= after.nodes.keys() and not cycles(after)
        assert {node for node in report.source.parents if node not in after.parents} == set(report.orphans)


@pytest.mark.parametrize("links", [[], [("brie", "")], [("brie", "cheese")], [("zorblat", "vimp")]], ids=str)
def test_the_smallest_taxonomies(bench, method, links):
    workbench = bench(links, method=method)
    report = workbench.prune()
    assert list(verdicts(report)) == [link for link in links if link[1]]
    assert report.taxonomy.nodes.keys() >= Taxonomy.from_pairs(links).nodes.keys()
    assert {found.term for found in workbench.place(["tomme", "vimp"])} == {"tomme", "vimp"}
    assert len(workbench.place([])) == 0


def test_explain_judges_any_pair(bench, pantry):
    workbench = bench(pantry)
    found = workbench.explain("Tommes", "cheese")
    assert (found.hyponym, found.verdict) == ("Tommes", "keep") and found.votes and found.quotes
    assert workbench.explain("cheese", "tomme").verdict != "keep"
    for pair in ("brie", "Bries"), ("brie", "zorblat"), ("qzxv", "cheese"), ("", "cheese"), ("brie", ""):
        assert workbench.explain(*pair).verdict == "unsure"
    assert workbench.explain("pizza", "cheese").score == next(
        found.score for found in workbench.prune() if found.hyponym == "pizza"
    )


def test_a_voter_that_is_switched_off_has_no_say(bench, pantry):
    voters = bench(pantry).voters
    assert "genus" not in dict(bench(pantry, without=["genus"]).explain("brie", "cheese").votes)
    silent = bench(pantry, without=voters)
    assert not any(found.votes for found in silent.prune())
    assert [found.chain for found in silent.place("tomme")] == [()]
