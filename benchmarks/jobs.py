"""What commands.py times."""

from typing import NamedTuple

CORPUS_BYTES = 20 << 20


class Job(NamedTuple):
    """Each runs in an empty folder, beside the inputs that `commands.prepare` lays out."""

    name: str
    command: str
    call: str


SMALL = (
    Job("`place`, one term", "place halibut", "kindof.place('halibut')"),
    Job("`explain`", "explain halibut fish", "kindof.explain('halibut', 'fish')"),
    Job(
        "`prune`, the pantry",
        "prune ../pantry/taxonomy.tsv --report r.tsv",
        "kindof.prune('../pantry/taxonomy.tsv').write_report('r.tsv')",
    ),
    Job(
        "`build`, the pantry's new terms",
        "build --terms ../pantry/new-terms.txt --root food --out t.tsv",
        "kindof.build(kindof.read_terms('../pantry/new-terms.txt'), 'food').save('t.tsv')",
    ),
    Job(
        "`index`, the pantry",
        "index ../pantry/corpus.txt --out index",
        "kindof.index('../pantry/corpus.txt', out='index')",
    ),
    Job(
        "`vectors`, the pantry",
        "vectors --index ../pantry-index --min-count 1 --out v.vec",
        "kindof.train_vectors('../pantry-index', 'v.vec', min_count=1)",
    ),
    Job(
        "`check`, the pantry",
        "check ../pantry/taxonomy.tsv",
        "kindof.check(kindof.read_taxonomy('../pantry/taxonomy.tsv').taxonomy)",
    ),
    Job(
        "`review`, the pantry",
        "review ../pantry/taxonomy.tsv --decisions d.jsonl --out sheet.xlsx",
        "import kindof.review as r;"
        "r.export_sheet(r.open_desk('../pantry/taxonomy.tsv', 'd.jsonl'), 'sheet.xlsx')",
    ),
    Job(
        "`serve`, the pantry, until it listens; the API opens its desk",
        "serve ../pantry/taxonomy.tsv --decisions d.jsonl --port 0",
        "import kindof.review as r; r.open_desk('../pantry/taxonomy.tsv', 'd.jsonl')",
    ),
    Job(
        "`evaluate prune`, 64 links",
        "evaluate prune ../evaluation/gold-en.tsv",
        "import kindof.evaluation as e; e.evaluate_pruning('../evaluation/gold-en.tsv')",
    ),
)
LARGE = (
    Job(
        f"`index`, {CORPUS_BYTES >> 20} MB of text",
        "index ../corpus.txt --out index",
        "kindof.index('../corpus.txt', out='index')",
    ),
    Job(
        "`info`, placement-en's terms",
        "info --index ../index --terms ../placement-en/terms.txt",
        "kindof.info('../index', terms=kindof.read_terms('../placement-en/terms.txt'))",
    ),
    Job(
        "`prune`, noisy-en",
        "prune ../noisy-en/links.tsv --index ../index --report r.tsv",
        "kindof.prune('../noisy-en/links.tsv', index='../index').write_report('r.tsv')",
    ),
    Job(
        "`place`, placement-en",
        "place --terms ../placement-en/terms.txt --taxonomy ../placement-en/taxonomy.tsv --index ../index"
        " --report r.tsv",
        "kindof.place(kindof.read_terms('../placement-en/terms.txt'), '../placement-en/taxonomy.tsv',"
        " index='../index').write_report('r.tsv')",
    ),
    Job(
        "`build`, the 1,000 commonest nouns",
        "build --index ../index --limit 1000 --out t.tsv",
        "kindof.build(index='../index', limit=1000).save('t.tsv')",
    ),
    Job(
        "`export`, UNESCO to RDF/XML",
        "export ../unesco.ttl --out t.rdf",
        "kindof.read_taxonomy('../unesco.ttl').save('t.rdf')",
    ),
    Job(
        "`apply`, five decisions to UNESCO",
        "apply ../unesco.ttl --decisions ../five.jsonl --out t.ttl",
        "kindof.apply('../unesco.ttl', '../five.jsonl', 't.ttl')",
    ),
)
AUDIT = tuple(
    Job(
        f"`prune`, UNESCO in {lang}",
        f"prune ../unesco.ttl --lang {lang} --report r.tsv",
        f"kindof.prune('../unesco.ttl', lang='{lang}').write_report('r.tsv')",
    )
    for lang in ("en", "es", "fr")
)

RDFLIB = "import rdflib; graph = rdflib.Graph().parse('../{}')"
SKOSIFY = (
    "import logging; logging.disable(); from skosify import check;"
    "check.hierarchy_cycles(graph); check.hierarchical_redundancy(graph); check.preflabel_uniqueness(graph)"
)
READ = "graph = kindof.read_taxonomy('../{}').taxonomy"
PEERS = (
    ("Reading UNESCO, Turtle", READ.format("unesco.ttl"), "rdflib", RDFLIB.format("unesco.ttl")),
    ("Reading GEMET, RDF/XML", READ.format("gemet.rdf"), "rdflib", RDFLIB.format("gemet.rdf")),
    (
        "Reading and checking UNESCO",
        READ.format("unesco.ttl") + "; kindof.check(graph)",
        "Skosify: cycles, shortcuts, labels",
        f"{RDFLIB.format('unesco.ttl')}; {SKOSIFY}",
    ),
)
