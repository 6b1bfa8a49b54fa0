"""The 2020 paper's evaluation, on three small model-labelled gold files: python protocol.py OUT [METHOD]"""

import sys
from pathlib import Path

from kindof.evaluation import ablate, evaluate_placing, evaluate_pruning, plot, plot_bars, plot_curves

HERE = Path(__file__).parent
LANGUAGES = {"English": "en", "Spanish": "es", "French": "fr"}


def main(out: str = "demo-output", method: str = "learned") -> None:
    folder = Path(out)
    folder.mkdir(exist_ok=True)
    options = {"method": method, "synonyms": HERE / "synonyms.tsv"}
    pruned, placed = {}, {}
    print(f"{'Table 1':10}{'pruning P, R, F1':20}placing P, R, F1")
    for name, lang in LANGUAGES.items():
        pruned[name] = evaluate_pruning(HERE / f"gold-{lang}.tsv", lang=lang, **options)
        placed[name] = evaluate_placing(HERE / f"gold-{lang}.tsv", lang=lang, **options)
        cells = (
            " ".join(f"{found.overall[measure].value:.2f}" for measure in ("precision", "recall", "f1"))
            for found in (pruned[name], placed[name])
        )
        print("{:10}{:20}{}".format(name, *cells))
    plot_curves(pruned, folder / "pruning.png")
    plot_bars({name: found.overall for name, found in placed.items()}, folder / "placing.png")
    ablation = ablate(HERE / "gold-es.tsv", lang="es", **options)
    print(f"\n{ablation}")
    plot(ablation, folder / "ablation.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
