import networkx as nx
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from kindof import KindofError, Taxonomy, check, write_taxonomy
from kindof.cli import kindof
from kindof.taxonomy import checks, walk
from kindof.taxonomy.graph import Link, Node, Text

pairs = st.lists(st.tuples(st.sampled_from("abcdefgh"), st.sampled_from("abcdefgh")), max_size=14)


def found(taxonomy, code, lang=None):
    return [finding.nodes for finding in check(taxonomy, lang) if finding.code == code]


@given(pairs)
def test_walks_agree_with_networkx(links):
    taxonomy, graph = Taxonomy.from_pairs(links), nx.DiGraph(links)
    groups = [sorted(group) for group in nx.strongly_connected_components(graph) if len(group) > 1]
    assert sorted(map(sorted, walk.cycles(taxonomy))) == sorted(groups)
    assert walk.spanning_forest(taxonomy).keys() == set(graph)
    for node in graph:
        assert set(walk.ancestors(taxonomy, node)) == nx.descendants(graph, node)
        assert set(walk.descendants(taxonomy, node)) == nx.ancestors(graph, node)


@given(pairs)
def test_shortcuts_are_what_transitive_reduction_removes(links):
    graph = nx.DiGraph(sorted(link) for link in links if link[0] != link[1])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checks, "_BITS", 2)
        shortcuts = found(Taxonomy.from_pairs(graph.edges), "shortcut")
    assert set(shortcuts) == graph.edges - nx.transitive_reduction(graph).edges


def test_each_fault_of_links():
    taxonomy = Taxonomy.from_pairs(["ab", "ba", "cc", "de", "De", "ef", "df", ("g", "")])
    assert [(finding.code, finding.line) for finding in check(taxonomy)] == [
        ("cycle", 1),
        ("self-link", 3),
        ("repeated-link", 5),
        ("orphan", 0),
        ("orphan", 0),
        ("shortcut", 7),
    ]


def test_labels_are_checked_in_one_language():
    nodes = [Node("1", (Text("Roche", "fr-CA"), Text("roca", "es"))), Node("2", (Text("roche", "fr"),))]
    taxonomy = Taxonomy({node.id: node for node in nodes}, [Link("1", "2")])
    assert taxonomy.languages == ["fr", "es"]
    assert (found(taxonomy, "repeated-label"), found(taxonomy, "missing-label")) == ([("1", "2")], [])
    assert found(taxonomy, "missing-label", "es") == [("2",)]


def test_depth_needs_no_recursion(tmp_path):
    chain = [(str(number), str(number + 1)) for number in range(20_000)]
    assert found(Taxonomy.from_pairs([*chain, ("0", "20000")]), "shortcut") == [("0", "20000")]
    assert "19,991 more" in check(Taxonomy.from_pairs([*chain, ("20000", "0")]))[0].message
    with pytest.raises(KindofError, match="200 levels"):
        write_taxonomy(Taxonomy.from_pairs(chain), tmp_path / "a.zip")


@pytest.mark.parametrize(("level", "status"), [("error", 0), ("warning", 1), ("info", 1)])
def test_the_report_is_written_even_on_failure(tmp_path, monkeypatch, level, status):
    monkeypatch.chdir(tmp_path)
    write_taxonomy(Taxonomy.from_pairs([("a", "b"), ("c", "")]), "a.tsv")
    result = CliRunner().invoke(kindof, ["check", "a.tsv", "--report", "r.tsv", "--fail-on", level])
    assert result.exit_code == status
    assert (tmp_path / "r.tsv").read_text().splitlines()[1].startswith("warning\torphan\t\t'c' has no")


def test_every_real_sample_exports_byte_for_byte(shared, tmp_path):
    for path in (shared / "formats/taxonomy").iterdir():
        result = CliRunner().invoke(kindof, ["export", str(path), "--out", str(tmp_path / path.name)])
        assert result.exit_code == 0, (path, result.exception)
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()
