"""The two tables of the 2016 paper (section 5), in a zip file.

`nodes.tsv` numbers the names, the most used first, and `chains.csv` has the ascending chain of each node.
"""

import io
import zipfile
from collections import Counter
from pathlib import Path

from kindof.tables.write import tsv_line
from kindof.taxonomy.formats.chains import chains
from kindof.taxonomy.graph import Taxonomy


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    rows = list(chains(taxonomy, path))
    uses = Counter(node for chain in rows for node in chain)
    ids = {node: str(number) for number, (node, _) in enumerate(uses.most_common(), 1)}
    names = [("id", "name"), *((number, taxonomy.nodes[node].name(lang)) for node, number in ids.items())]
    tables = {
        "nodes.tsv": "".join(map(tsv_line, names)),
        "chains.csv": "".join(",".join(ids[node] for node in reversed(chain)) + "\n" for chain in rows),
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in tables.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)  # Undated, so repeatable.
    return data.getvalue()
