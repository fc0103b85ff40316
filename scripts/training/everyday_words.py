"""Writes the list of everyday words that set-up doesn't take for names.

The tokeniser of `nli` is cased, and has each word's frequency. A word is everyday if it is common, and
commoner in lower case than with a capital.
"""

import json

from voicehost import paths
from voicehost.english import everyday

RAREST = -12.8
"""A log probability."""


def main() -> None:
    tokeniser = json.loads((paths.models_folder() / "nli" / "tokenizer.json").read_text(encoding="utf-8"))
    chances = {piece[1:]: chance for piece, chance in tokeniser["model"]["vocab"] if piece.startswith("▁")}
    plain = (word for word in chances if len(word) > 2 and word.isascii() and word.isalpha() and word.islower())
    words = [word for word in plain if chances[word] > max(RAREST, chances.get(word.title(), RAREST))]
    everyday.FILE.write_text(" ".join(sorted(words, key=lambda word: -chances[word])) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
