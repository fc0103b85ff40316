"""Fits the scorer that knows an item by its everyday name. Run it as `python -m scripts.training.everyday_names`."""

from scripts.training.corpus import FIT, table_in
from scripts.training.trainer import Recipe, fit, write_scorers, yes_or_no
from voicehost.judge.meaning import load_meaning
from voicehost.understanding.everyday_names import WEIGHTS, features


def main() -> None:
    meaning = load_meaning()
    models = meaning.embedder, meaning.judge
    examples = [
        yes_or_no("same thing", features(row["said"].lower(), row["item"], *models), row["same"] == "yes")
        for row in table_in(FIT / "everyday_names.tsv")
    ]
    write_scorers(WEIGHTS, fit(examples, {"same thing": Recipe(0.3)}))


if __name__ == "__main__":
    main()
