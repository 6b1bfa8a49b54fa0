"""The nouns of a Princeton WordNet database folder, as wndb(5) describes it. Read only."""

from pathlib import Path

from kindof.errors import KindofError
from kindof.tables.text import decode, read_bytes
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text


def read_folder(path: Path) -> Taxonomy:
    file = next((file for file in (path / "data.noun", path / "dict" / "data.noun") if file.is_file()), None)
    if not file:
        raise KindofError.at(path, None, "is not a WordNet database folder: it has no data.noun")
    nodes, links = {}, []
    for number, line in enumerate(decode(read_bytes(file), file).bare_lines(), 1):
        if line.strip() and not line.startswith("  "):  # The licence is indented.
            try:
                node, parents = _synset(line)
            except ValueError as error:
                raise KindofError.at(file, number, "is not a synset in WordNet's database format") from error
            nodes[node.id] = node
            links += [Link(node.id, parent, "is-a", number) for parent in parents]
    for link in links:
        if link.parent not in nodes:
            raise KindofError.at(file, link.line, f"the hypernym {link.parent} is not in the file")
    return Taxonomy(nodes, links)


def _synset(line: str) -> tuple[Node, list[str]]:
    """offset lex_filenum ss_type w_cnt (word lex_id)... p_cnt (symbol offset pos source/target)... | gloss"""
    head, _, gloss = line.partition("|")
    offset, _, _, word_count, *fields = head.split()
    size = 2 * int(word_count, 16)
    pointer_count, *pointers = fields[size:]
    if not offset.isdigit() or len(pointers) != 4 * int(pointer_count):
        raise ValueError(line)
    labels = tuple(Text(word.replace("_", " "), "en") for word in fields[:size:2])
    definition = gloss.partition('; "')[0].strip()  # Examples follow, in quotes.
    parents = [
        f"{target}-n" for symbol, target in zip(pointers[::4], pointers[1::4], strict=True) if symbol == "@"
    ]
    return Node(f"{offset}-n", labels, (Text(definition, "en"),) if definition else ()), parents
