"""A synthetic corpus of any size, made from the Stacks project and PlanetMath. It is for timing: its claims are false.

    MATHKG_DATA=… python -m benchmarks.synthetic FOLDER [MILLIONS_OF_WORDS]

The first volume is the real text. Each later one coins new words in the place of some, mostly rare, replaces some
technical words throughout each file, and renames the variables. So no document repeats, and the numbers of distinct
words and of distinct pairs of words keep growing by Heaps' law. The script prints their exponents beside the real
text's.
"""

import math
import re
import string
import sys
import tarfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from pathlib import Path
from random import Random

from kg.sources.datafolder import data_folder

SEED = 1
EVERYDAY = "above after along between called every exists given holds other over there these under where which"
# The words in a volume, as mathkg reads it.
VOLUME_WORDS = 3_700_000
# The share of a file's technical words that are replaced in the second volume.
REPLACED = 0.5
_LITERAL = r"\\(?:label|ref|cite|begin|end|input|bibliography\w*|hyperref)(?:\[.*?\])?(?:\{.*?\})?"
_PART = re.compile(rf"{_LITERAL}|\\[a-zA-Z]+|\\.|(?P<formula>\$\$[^$]*\$\$|\$[^$]*\$)|(?P<word>[a-zA-Z]{{4,}})")
_VARIABLE = re.compile(r"(?<![\\a-zA-Z@])[A-Z](?![a-zA-Z])")
_MARKED = re.compile(r"\{\\it ([^{}]*)\}")
_LONG_WORD = re.compile(r"(?<![\w\\])[a-z]{5,}")
_HEADING = re.compile(r"\\section\{.*\}\n\\label\{.*\}|\\end\{document\}")
_BEGIN = "\\begin{document}"
_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]


def real_files() -> dict[str, str]:
    data = data_folder()
    with tarfile.open(data / "stacks.tar.xz") as archive:
        streams = ((member.name, archive.extractfile(member)) for member in archive if member.name.endswith(".tex"))
        files = {name: stream.read().decode() for name, stream in streams if stream}
    entries = data.glob("planetmath/*/*.tex")
    files |= {file.relative_to(data).as_posix(): file.read_text("utf-8", "replace") for file in entries}
    return dict(sorted(files.items()))


def words_of(text: str) -> list[str]:
    return [part["word"].lower() for part in _PART.finditer(text.partition(_BEGIN)[2]) if part["word"]]


def exponents(texts: Sequence[str], share: float) -> tuple[float, float]:
    """Those of Heaps' law for words and for pairs, between the first `share` of the texts and all of them."""
    words, pairs, total, sizes = set[str](), set[int](), 0, []
    for own in map(words_of, texts):
        words.update(own)
        pairs.update(map(hash, pairwise(own)))
        sizes.append((total := total + len(own), len(words), len(pairs)))
    early = next(size for size in sizes if size[0] >= share * total)
    more, more_words, more_pairs = (math.log(last / first) for first, last in zip(early, sizes[-1], strict=True))
    return more_words / more, more_pairs / more


def volumes(real: Mapping[str, str], exponent: float, of_pairs: float) -> Iterator[dict[str, str]]:
    yield dict(real)
    frequency = Counter(word.removesuffix("s") for text in real.values() for word in words_of(text))
    marked = " ".join(phrase for text in real.values() for phrase in _MARKED.findall(text))
    technical = sorted(set(_LONG_WORD.findall(marked)) - set(EVERYDAY.split()))
    # A word with the same ending is mostly the same part of speech.
    known = sorted({*technical, *(word for word, times in frequency.items() if times >= 5 and len(word) >= 6)})
    alike = {word: [other for other in known if other[-2:] == word[-2:]] for word in technical}
    for number in count(2):
        random = Random(SEED * 1000 + number)
        new = int(len(frequency) * (number**exponent - (number - 1) ** exponent))
        chosen = sorted(frequency, key=lambda word: random.expovariate(1) * frequency[word] ** 0.5)[:new]
        prefixes = {word: "".join(random.choices(_SYLLABLES, k=2)) for word in chosen if frequency[word] < 5_000}
        share, volume = REPLACED * (number / 2) ** (of_pairs - 1), {}
        for name, text in real.items():
            replaced = {word: random.choice(alike[word]) for word in technical if random.random() < share}
            volume[name] = _varied(text, number, prefixes, replaced, random)
        yield volume


def _varied(text: str, volume: int, prefixes: Mapping[str, str], replaced: Mapping[str, str], random: Random) -> str:
    letters = dict(zip(string.ascii_uppercase, random.sample(string.ascii_uppercase, 26), strict=True))

    def vary(part: re.Match[str]) -> str:
        if part["formula"]:
            return _VARIABLE.sub(lambda letter: letters[letter[0]], part[0])
        word = replaced.get(part[0], part[0])
        if part["word"] and (prefix := prefixes.get(word.lower().removesuffix("s"))):
            return (prefix + word).capitalize() if word[0].isupper() else prefix + word
        return word

    preamble, begin, body = text.partition(_BEGIN)
    note = f"\n\nThis is volume {volume}.\n\n"
    body = _HEADING.sub(lambda at: at[0] + note if "section" in at[0] else note + at[0], _PART.sub(vary, body))
    return preamble + begin + body


def _in_any_order(texts: Iterable[str]) -> list[str]:
    return Random(SEED).sample(listed := list(texts), len(listed))


def write(folder: Path, words: float) -> None:
    real = real_files()
    exponent, of_pairs = exponents(_in_any_order(real.values()), 0.1)
    print(f"  Heaps' exponents of the real text: words {exponent:.2f}, pairs {of_pairs:.2f}")
    left, written = words / VOLUME_WORDS * sum(map(len, real.values())), list[str]()
    for number, volume in enumerate(volumes(real, exponent, of_pairs), 1):
        # A volume that is cut short still has the files that the others include.
        for name, text in sorted(volume.items(), key=lambda file: _BEGIN in file[1] and "preamble" not in file[0]):
            if (left := left - len(text)) < 0:
                exponent, of_pairs = exponents(written, 0.1)
                print(f"  of the synthetic text: words {exponent:.2f}, pairs {of_pairs:.2f}")
                return
            (file := folder / f"{number:02}" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")
            written.append(text)


if __name__ == "__main__":
    write(Path(sys.argv[1]), float((sys.argv[2:] or ["35"])[0]) * 1e6)
