import pytest

import kg
from extractors.protocol import Mention, Term


class Monads:
    name, description, settings, needs_parse, informed_by = "own", "One word.", "", False, frozenset()
    word = "monads"

    def find(self, analysis):
        if (at := analysis.text.content.find(self.word)) >= 0:
            yield Mention(self.word, self.word, at, at + len(self.word))

    def select(self, tally):
        return [Term(key, 0.5, "found") for key in tally.keys]


@pytest.fixture
def labels_by(tmp_path):
    (tmp_path / "a.txt").write_text("All monads are functors.")

    def build(**changes):
        extractor = Monads()
        vars(extractor).update(changes)
        return [term.label for term in kg.build(tmp_path / "a.txt", tmp_path / "g", extractors=[extractor]).terms()]

    return build


def test_keys_are_normalised_and_nothing_is_reused_without_settings(labels_by):
    assert labels_by() == ["monad"]
    assert labels_by(word="functors") == ["functor"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"find": lambda analysis: [1 / 0]}, r"own failed in .*, at line \d+: ZeroDivisionError"),
        ({"find": lambda analysis: ["monad"]}, "in place of a Mention"),
        ({"find": lambda analysis: [Mention("monad", "monad", 90, 95)]}, "at 90:95, in a text of"),
        ({"select": lambda tally: [Term("sheaf", 1, "")]}, "not among the tally's keys"),
        ({"select": lambda tally: [Term("monad", 7, "")]}, "not from 0 to 1"),
        ({"informed_by": "nlab"}, "Give a set"),
    ],
)
def test_a_mistake_stops_the_build_and_is_named(labels_by, changes, message):
    with pytest.raises(kg.MathkgError, match=message):
        labels_by(**changes)
