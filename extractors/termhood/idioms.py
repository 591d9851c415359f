"""The surroundings in which a technical word is everyday English. Model-written."""

import re
from collections.abc import Sequence
from functools import cache

_SIZE = "(?:large|wide|broad|great|rich|huge|vast|whole|good|fair|big|wider|larger|broader|diverse|considerable)"
_WRITING = (
    "(?:paper|article|note|section|chapter|book|proof|work|thesis|talk|lecture|day|century|exercise|introduction"
    "|argument|discussion|study|research|literature|text|entry|page)s?"
)
_ABSTRACT = (
    "(?:examples|results|ways|applications|situations|contexts|settings|techniques|methods|reasons|problems|cases"
    "|areas|tools|topics|questions|papers|articles|ideas|sources|purposes|notions|concepts|constructions|approaches"
    "|phenomena|authors|people|lemmas|exercises|lectures|talks|steps|theorems|facts|properties|conditions"
    "|different|other|new|interesting|known|important|researchers|mathematicians|remarks|observations|consequences)"
)
_WHICH_PART = "(?:this|next|last|previous|final|first|second|third|following|preceding|later|present|see)"
_DISCIPLINE = r"(?:\S+ ){0,2}(?:theory|geometry|topology|algebra|analysis|logic|physics|combinatorics) "
_ALGEBRAS = r"(?:\S+ ){0,2}\S*(?:algebras|groups|lattices|rings|loops|monoids) "
_OF_WRITING = rf"_ of (?:the|this|our|that|his|her|their|a) (?:\S+ )?{_WRITING} "
_OF_ABSTRACT = rf"_ of (?:\S+ ){{0,2}}{_ABSTRACT} "
_PLENTY = rf"{_SIZE} _ |{_OF_ABSTRACT}"

# For each word, the surroundings in which it is everyday English. "_" stands for the word.
_IDIOMS = {
    "addition": "in _ (?:to|,|we|the|it) ",
    "application": "(?:an|as|some|several|many|with) _ ",
    "area": rf"_ of (?:\S+ )?(?:mathematics|research|study|science|application)|research _ |_ of {_DISCIPLINE}",
    "array": _PLENTY,
    "basis": rf"on th(?:e|is|at) _ (?:of|,|we) (?!(?:\S+ )?open)|on a \S+ _ [.,] |{_OF_WRITING}",
    "body": f"_ of (?:work|results|literature|knowledge) |{_OF_WRITING}",
    "branch": r"_ of (?:\S+ )?(?:mathematics|science|physics) ",
    "case": "(?:in|special|this|that|the|general|any|each|both|all) _ ",
    "center": "_ of (?:attention|interest) ",
    "chain": "_ of (?:reasoning|arguments|events|ideas) ",
    "circle": "_ of ideas ",
    "class": rf"{_SIZE} _ |_ of (?:\S+ )?(?:examples|problems|results|applications) ",
    "collection": _PLENTY,
    "connection": "in (?:this )?_ (?:with|to|,) |(?:close|deep|strong|intimate) _ |(?:the|a|some) _ between ",
    "context": r"in (?:\S+ ){1,3}_ ",
    "core": "at the _ of |_ (?:idea|result)",
    "course": "of _ |in the _ of |in due _ ",
    "couple": "a _ of ",
    "degree": r"to (?:some|a \S+|what) _ (?!of)|(?:high|certain|some|great) _ of |(?:doctoral|master 's) _ ",
    "direction": "(?:this|that|other|one|converse|new|future) _ ",
    "domain": "application _ |public _ |_ of (?:study|research|application|expertise) ",
    "element": f"(?:key|crucial|important) _ (?:of|in) (?:the|this|our) {_WRITING} |_ of surprise ",
    "end": rf"(?:to|towards?|for) (?:this|that) _ |in the _ (?!of)|{_OF_WRITING}|at the _ (?:[,.]|we) |we _ |_ up ",
    "face": "on the _ of it |in the _ of ",
    "factor": "(?:key|crucial|important|deciding) _ ",
    "family": rf"{_SIZE} _ |_ of (?:\S+ )?examples ",
    "field": rf"_ of (?:\S+ )?(?:study|research|mathematics|science|application)|research _ |the _ of {_DISCIPLINE}",
    "form": r"(?:of|in|has|takes?) the (?:following |same )?_ (?:of|\$|:|,|\.)|(?:we|they|which|that|to) _ ",
    "foundation": "lays? the _ ",
    "frame": "time _ |_ of mind ",
    "function": _OF_WRITING,
    "general": "in _ ",
    "group": "_ of (?:people|authors|researchers|mathematicians|students|results|papers) |(?:research|working) _ ",
    "hand": "(?:other|one|at|by|left|right) _ ",
    "heart": "(?:at|to) the _ of ",
    "host": "a _ of ",
    "ideal": "_ (?:setting|tool|framework|candidate|place) ",
    "image": "mental _ ",
    "integral": "_ part of (?![$\\\\])",
    "length": f"at (?:some )?_ |{_OF_WRITING}",
    "level": "(?:at|on) (?:the|this|a) _ ",
    "light": "(?:in|sheds?|new|some) (?:the )?_ ",
    "limit": r"_ of (?:this|our|the) (?:approach|method|technique)|we _ |(?:time|page|space) _ [.,] ",
    "line": r"along (?:the|the[so]e|similar|the same) _ |_ of (?:research|work|thought|argument|reasoning) |in _ with ",
    "link": "(?:close|deep|strong|direct|missing) _ |_ between ",
    "map": "road _ ",
    "mean": "by (?:no |any |all )?_ |a _ (?:to|of|for) |(?:this|which|we|that) _ ",
    "measure": "in (?:large|some|good) _ ",
    "model": "role _ ",
    "moment": "(?:for|at|in) (?:the|a|this) _ (?!map|of)",
    "natural": "_ (?:to|question|next) ",
    "number": f"(?:a|any) (?:{_SIZE} |small |finite |certain )?_ of ",
    "object": f"_ of (?:study|interest|investigation) |{_OF_WRITING}",
    "open": "_ (?:problem|question)|(?:remains?|left|still) _ ",
    "order": r"in _ (?:to|that|for|not) |(?:is|are) in _ (?:[.,:]|here) |_ of (?:the )?(?:presentation|exposition) ",
    "part": f"in _ |{_OF_WRITING}",
    "path": "(?:paves?|opens?) (?:the|a) _ ",
    "period": "(?:long|short|this) _ of time ",
    "place": "(?:in|takes?|took|first|taking) _ ",
    "point": r"_ of (?:view|departure) |(?:starting|key|main|crucial|vantage) _ |at th(?:is|at) _ (?:,|we) |_ out ",
    "power": r"(?:expressive|computing) _ |_ of (?:this|our|the) (?:\S+ )?(?:approach|method|technique|theory)",
    "practice": "in _ ",
    "presentation": f"{_OF_WRITING}|(?:simplify|clarity of|ease of) (?:the )?_ ",
    "prime": "_ (?:example|motivation|importance|candidate)",
    "principle": "in _ ",
    "product": "end _ of ",
    "range": _PLENTY,
    "regard": "(?:in this|with|in) _ ",
    "relation": "in _ (?:to|with) |(?:close|its|their) _ (?:to|with|between) ",
    "rest": "the _ ",
    "root": "(?:its|their) _ in |at the _ of the problem ",
    "scope": "(?:beyond|outside|within) the _ ",
    "section": rf"{_WHICH_PART} _ (?!of)|_ (?:\d|\[|\\ref)|in _ (?!of)|{_OF_WRITING}",
    "sequel": "(?:the|a) _ ",
    "sequence": "_ of (?:\\S+ )?(?:papers|lemmas|articles|exercises|lectures) ",
    "series": _OF_ABSTRACT,
    "set": r"_ (?:up|out|forth) |we _ |_ of (?:\S+ )?(?:examples|tools|notes|techniques|ideas|exercises) ",
    "side": "(?:hand|other|left-hand|right-hand) _ ",
    "sketch": r"(?:proof|we|brief|briefly|rough) _ |_ of (?:the |a )?proof ",
    "sort": "(?:a|this|some|that|these) _ of ",
    "source": rf"{_SIZE} _ |{_OF_ABSTRACT}|_ of (?:inspiration|confusion) ",
    "space": "(?:lack of|save|reasons of) _ ",
    "spectrum": _PLENTY,
    "sphere": "_ of (?:influence|interest|application) ",
    "stage": "(?:at this|at that|sets? the) _ ",
    "state": "_ of the art |we _ ",
    "structure": _OF_WRITING,
    "subject": "_ to |the _ ",
    "sum": "in _ , |_ up ",
    "support": "(?:financial|partial|generous) _ |in _ of ",
    "surface": "(?:scratch|scratches|scratched|beneath|below) the _ [.,o]",
    "term": 'in _ of |in \\S+ _ , |(?:the|long|short) _ [`"“‘]',
    "time": "(?:same|first|long|this|some) _ (?:,|\\.|we|in) ",
    "trace": "_ back ",
    "turn": "in _ |_ out ",
    "type": rf"(?:this|that|these|new|different|various|several|other) _ of |{_OF_ABSTRACT}",
    "value": "(?:of|great|little) _ (?:to|for|in) ",
    "variety": rf"{_PLENTY}|(?:in|to|from|for) a _ of (?!{_ALGEBRAS}|dimension|degree|general type)",
    "version": "(?:earlier|previous|final|first|published|arxiv) _ ",
    "view": "(?:of|in|a) _ ",
    "volume": r"(?:this|present) _ |_ \d",
    "word": "(?:other|few) _ |in a _ , ",
}
IDIOM_WORDS = frozenset(_IDIOMS)
# Idioms reach this many words to either side.
_REACH = 5


def is_everyday(words: Sequence[str], at: int, key: str) -> bool:
    """Whether `words[at]`, whose key is one of `IDIOM_WORDS`, has its everyday sense there: "to this end"."""
    window = " ".join(["", *words[max(at - _REACH, 0) : at], "_", *words[at + 1 : at + 1 + _REACH], ""])
    return _pattern(key).search(window.lower()) is not None


@cache
def _pattern(key: str) -> re.Pattern[str]:
    return re.compile(f" (?:{_IDIOMS[key]})")
