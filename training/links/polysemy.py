"""Count the everyday senses of English words in WordNet 3.0, for the linker.

python training/links/polysemy.py /usr/share/wordnet    # Debian's wordnet-base
"""

import sys
from collections import Counter
from itertools import groupby
from pathlib import Path
from textwrap import wrap

from extractors.identity import word_key

TARGET = Path(__file__).parents[2] / "extractors" / "grounding" / "polysemy.txt"


def main(wordnet: Path) -> None:
    senses: Counter[str] = Counter()
    for part in ("noun", "adj", "adv"):
        for line in (wordnet / f"index.{part}").read_text().splitlines():
            word, *columns = line.split(" ")
            if word.isalpha() and word_key(word) == word:
                senses[word] += int(columns[1])
    notice = [line.strip().partition(" ")[2] for line in (wordnet / "index.noun").read_text().splitlines()[:29]]
    lines = ["# Each line is a number, then words with that many senses in WordNet as noun, adjective or adverb.", "#"]
    lines += [f"# {line}".rstrip() for line in notice]
    ambiguous = sorted((count, word) for word, count in senses.items() if count > 1)
    for count, group in groupby(ambiguous, key=lambda pair: pair[0]):
        lines += [f"{count} {words}" for words in wrap(" ".join(word for _, word in group), 116)]
    TARGET.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
