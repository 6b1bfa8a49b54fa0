from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from kindof.cli.options import engine_options, label_lang_option

if TYPE_CHECKING:
    from kindof.evaluation import Evaluation

FILE = click.Path()
_INPUTS = ("gold", "answers", "wordnet", "synonyms", "taxonomy", "data", "candidates", "terms", "vectors")

gold = click.argument("gold", type=FILE)
answers = click.argument("answers", type=FILE)
own_answers = click.argument("answers", type=FILE, required=False)
synonyms = click.option("--synonyms", type=FILE, help="A table of answers that count as a gold hypernym.")
taxonomy = click.option("--taxonomy", type=FILE, help="Place the terms in this.  [default: the starter's]")
direct = click.option("--direct", is_flag=True, help="Count the hypernym only, not the rest of its chain.")
errors = click.option("--errors", type=FILE, help="Write the wrong and the missed links to a table.")
category = click.option("--category", "categories", metavar="TERM", multiple=True, help="May be repeated.")


@click.group()
def command() -> None:
    """Measure answers against a gold standard, a wordnet or raters.

    Where ANSWERS may be left out, kindof gives its own.

    \b
    Examples:
      kindof evaluate prune gold.tsv --lang es --plot prune.png
      kindof evaluate place gold.tsv placed.tsv --report figures.tsv
    """


def _inputs(options: dict[str, Any]) -> Iterable[Any]:
    from kindof.evaluation.raters import sheet_files

    lists = (
        *(options.get("train") or ()),
        *options.get("reports", ()),
        *sheet_files(options.get("sheets", ())),
    )
    return [*map(options.get, _INPUTS), *lists]


def measuring(evaluate: Callable[..., "Evaluation"]) -> Callable[..., None]:
    """Check the outputs first, and then print, save or plot the evaluation."""

    @click.option("--report", type=FILE, help="Write a row per figure: .tsv, .csv, .xlsx or .json.")
    @click.option("--plot", type=FILE, help="Draw the figures: .png, .svg or .pdf.")
    @wraps(evaluate)
    def run(report: str | None, plot: str | None, errors: str | None = None, **options: Any) -> None:
        from kindof import evaluation
        from kindof.evaluation.plots import check_plot
        from kindof.files import refuse_overwrite
        from kindof.tables import check_extension

        refuse_overwrite([report, plot, errors], _inputs(options))
        check_extension(report)
        check_extension(errors)
        if plot:
            check_plot(plot)
        found = evaluate(**options)
        if report:
            found.save(report)
            click.echo("".join(f"{note}\n" for note in found.notes), nl=False, err=True)
        else:
            click.echo(found)
        if errors:
            found.save_errors(errors)
        if plot:
            evaluation.plot(found, plot)

    return run


@command.command()
@gold
@own_answers
@synonyms
@click.option("--threshold", type=float, help="Keep the links that score this much, whatever their verdict.")
@errors
@measuring
@engine_options
def prune(**options: Any) -> "Evaluation":
    """Verdicts against links marked true or false.

    \b
    Example:
      kindof evaluate prune gold.tsv verdicts.tsv --plot prune.png
    """
    from kindof.evaluation import evaluate_pruning

    return evaluate_pruning(**options)


@command.command()
@gold
@own_answers
@synonyms
@direct
@taxonomy
@errors
@measuring
@engine_options
def place(**options: Any) -> "Evaluation":
    """Each term's best place against its gold hypernyms.

    \b
    Example:
      kindof evaluate place gold.tsv --lang es --synonyms synonyms.tsv --errors errors.tsv
    """
    from kindof.evaluation import evaluate_placing

    return evaluate_placing(**options)


@command.command()
@gold
@own_answers
@click.option("--data", type=FILE, help="The task's file of terms; GOLD is then in the task's layout.")
@click.option("--train", type=FILE, nargs=2, metavar="DATA GOLD", help="Training files, as the taxonomy.")
@click.option("--candidates", type=FILE, help="The vocabulary that answers must come from.")
@taxonomy
@measuring
@engine_options
def discovery(**options: Any) -> "Evaluation":
    """Ranked hypernyms: SemEval-2018's MRR, MAP and P@k.

    \b
    Example:
      kindof evaluate discovery music.gold.txt predictions.txt --data music.data.txt
    """
    from kindof.evaluation import evaluate_discovery

    return evaluate_discovery(**options)


@command.command()
@gold
@answers
@click.option("--terms", type=FILE, help="The terms that were to be arranged.  [default: those of GOLD]")
@label_lang_option
@measuring
def edges(**options: Any) -> "Evaluation":
    """A taxonomy against a gold one: SemEval-2016's edge F1.

    \b
    Example:
      kindof evaluate edges food.taxo built.tsv --terms food.terms
    """
    from kindof.evaluation import evaluate_edges

    return evaluate_edges(**options)


@command.command()
@click.argument("wordnet", type=FILE)
@answers
@category
@click.option("--single-words", is_flag=True, help="Leave out multiword terms, as the 2016 paper does.")
@label_lang_option
@measuring
def wordnet(**options: Any) -> "Evaluation":
    """Recall against a wordnet, in both directions.

    \b
    Example:
      kindof evaluate wordnet wordnet.xml placed.tsv --category weapon --category wine
    """
    from kindof.evaluation import evaluate_wordnet

    return evaluate_wordnet(**options)


@command.command()
@gold
@click.option("--task", type=click.Choice(["place", "prune"]), default="place")
@synonyms
@direct
@taxonomy
@measuring
@engine_options
def ablation(**options: Any) -> "Evaluation":
    """Leave out each voter in turn, then ever more of them.

    \b
    Example:
      kindof evaluate ablation gold.tsv --method paper2020 --plot ablation.png
    """
    from kindof.cli.progress import progress_bar
    from kindof.evaluation import ablate

    with progress_bar() as progress:
        return ablate(progress=progress, **options)


@command.command()
@answers
@click.option("--out", required=True, type=FILE, help="A new folder for the sheets.")
@category
@click.option("--size", type=click.IntRange(min=1), default=100, help="Links per category, or else in all.")
@click.option("--raters", type=click.IntRange(1, 100), default=3)
@click.option("--overlap", type=click.FloatRange(0, 1), default=0.3, help="The share that every rater gets.")
@click.option("--format", type=click.Choice(["xlsx", "csv", "tsv"]), default="xlsx")
@click.option("--seed", default=0)
@label_lang_option
def sample(**options: Any) -> None:
    """Write sheets of sampled links for raters to judge.

    \b
    Example:
      kindof evaluate sample placed.tsv --category fruit --raters 6 --out sheets
    """
    from kindof.evaluation import write_sheets

    click.echo("\n".join(map(str, write_sheets(**options))))


@command.command()
@click.argument("sheets", type=FILE, nargs=-1, required=True)
@measuring
def raters(sheets: tuple[str, ...]) -> "Evaluation":
    """Precision and Fleiss's kappa from filled sheets.

    \b
    Example:
      kindof evaluate raters sheets
    """
    from kindof.evaluation import evaluate_ratings

    return evaluate_ratings(sheets)


@command.command()
@click.argument("reports", type=FILE, nargs=-1, required=True)
@measuring
def compare(reports: tuple[str, ...]) -> "Evaluation":
    """Set the figures saved by --report side by side.

    \b
    Example:
      kindof evaluate compare English.tsv Spanish.tsv --plot bars.png
    """
    from kindof.evaluation import compare

    return compare(reports)
