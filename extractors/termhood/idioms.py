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
_SAID = "(?:theorem|result|lemma|notion|concept|idea|method|technique|approach|work|definition|proof|framework)s?"
_OF_SAID = rf"_ of (?:[^\s,.]+ ){{0,3}}{_SAID} "
# The word has no modifier of its own, as "Galois connection" has.
_BARE = (
    "(?:the|a|an|some|its|their|this|these|many|several|various|two|and|of|has|have|are|new|close|deep|strong|intimate"
    "|interesting|precise|known|established|possible|surprising|further|explore|study|discuss|establish|[.,]"
    "|on|about|for|into|make|makes|explain|describe|find|important|useful|strong|rich|natural|direct|unexpected)"
)
_PLENTY = rf"{_SIZE} _ |{_OF_ABSTRACT}"

# For each word, the surroundings in which it is everyday English. "_" stands for the word.
_IDIOMS = {
    "action": "(?:in|into|course of) _ [.,] ",
    "addition": "in _ (?:to|,|we|the|it) ",
    "application": "(?:an|as|some|several|many|with) _ ",
    "area": rf"_ of (?:\S+ )?(?:mathematics|research|study|science|application)|research _ |_ of {_DISCIPLINE}",
    "array": _PLENTY,
    "basis": rf"on th(?:e|is|at) _ (?:of|,|we) (?!(?:\S+ )?open)|on a \S+ _ [.,] |{_OF_WRITING}",
    "body": f"_ of (?:work|results|literature|knowledge) |{_OF_WRITING}",
    "bottom": f"{_OF_WRITING}|_ (?:row|line|layer|left|right|arrow) ",
    "branch": r"_ of (?:\S+ )?(?:mathematics|science|physics) ",
    "case": "(?:in|special|this|that|the|general|any|each|both|all) _ ",
    "center": "_ of (?:attention|interest) ",
    "chain": "_ of (?:reasoning|arguments|events|ideas|implications|equalities|inequalities) ",
    "character": r"(?:has|have|having) (?:the|a|an) (?:\S+ )?_ of (?!\$)|in _ [.,] ",
    "circle": "_ of ideas ",
    "class": rf"{_SIZE} _ |_ of (?:\S+ )?(?:examples|problems|results|applications) ",
    "collection": _PLENTY,
    "component": "(?:key|crucial|important|major) _ ",
    "connected": (
        "(?:closely|intimately|deeply|directly|tightly) _ |_ (?:with|to) (?:the|our) (?:concept|notion|theory)"
    ),
    "connection": (
        f"in (?:this )?_ (?:with|to|,) |(?:close|deep|strong|intimate) _ |{_BARE} _ (?:between|among|to|with) "
        r"(?!(?:\S+ )?(?:curvature|torsion|holonomy|values|respect|poles|singularities))"
    ),
    "context": r"in (?:\S+ ){1,3}_ ",
    "core": f"at the _ of |_ (?:idea|result)|{_OF_WRITING}|{_OF_SAID}",
    "couple": "a _ of ",
    "course": "of _ |in the _ of |in due _ ",
    "degree": r"to (?:some|a \S+|what) _ (?!of)|(?:high|certain|some|great) _ of |(?:doctoral|master 's) _ ",
    "direction": "(?:this|that|other|one|converse|new|future) _ ",
    "domain": "application _ |public _ |_ of (?:study|research|application|expertise) |_ theoretic",
    "element": f"(?:key|crucial|important) _ (?:of|in) (?:the|this|our) {_WRITING} |_ of surprise ",
    "end": rf"(?:to|towards?|for) (?:this|that) _ |in the _ (?!of)|{_OF_WRITING}|at the _ (?:[,.]|we) |we _ |_ up ",
    "extension": rf"{_BARE} (?:natural |common )?{_OF_SAID}|{_BARE} {_OF_WRITING}",
    "face": "on the _ of it |in the _ of ",
    "factor": "(?:key|crucial|important|deciding) _ ",
    "family": rf"{_SIZE} _ |_ of (?:\S+ )?examples ",
    "field": (
        rf"_ of (?:\S+ )?(?:study|research|mathematics|science|application)|the _ of {_DISCIPLINE}|_ theoretic"
        "|(?:state|history|survey|overview|development|pioneers|experts) (?:of|in) (?:the|this) _ (?![$\\\\]|of)"
        "|(?:research|related|recent|active|young|emerging|scientific|diverse|neighbou?ring) _ "
    ),
    "form": r"(?:of|in|has|takes?) the (?:following |same )?_ (?:of|\$|:|,|\.)|(?:we|they|which|that|to) _ ",
    "foundation": f"lays? the _ |{_OF_WRITING}",
    "frame": "time _ |_ of mind ",
    "function": _OF_WRITING,
    "general": "in _ ",
    "group": "_ of (?:people|authors|researchers|mathematicians|students|results|papers) |(?:research|working) _ ",
    "hand": "(?:other|one|at|by|left|right) _ ",
    "heart": "(?:at|to) the _ of ",
    "host": "a _ of ",
    "ideal": r"_ (?:setting|tool|framework|candidate|place|world|situation|for (?:this|our|studying)) ",
    "image": "mental _ ",
    "implication": "(?:has|have|its|their|important|some) _ (?:for|in|to) ",
    "integral": "_ part of (?![$\\\\])",
    "language": (
        f"(?:in|into|using) (?:the |a )?(?:categorical |modern |plain |everyday )?_ (?:[.,] |of {_DISCIPLINE})"
    ),
    "length": f"at (?:some )?_ |{_OF_WRITING}",
    "level": (
        r"(?:at|on) (?:the|this|a|such|all) (?:\S+ )?_ (?!\$|\d)"
        "|_ of (?:generality|abstraction|detail|reality|rigou?r)"
    ),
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
    "order": (
        "in _ (?:to|that|for|not) |(?:is|are) in _ (?:[.,:]|here) |_ of (?:the )?(?:presentation|exposition) "
        "|(?:what|in which|in either|in any|in reverse) _ |in th(?:at|is) _ [.,:)] "
    ),
    "part": f"in _ |{_OF_WRITING}",
    "path": "(?:paves?|opens?) (?:the|a) _ ",
    "period": "(?:long|short|this) _ of time ",
    "place": "(?:in|takes?|took|first|taking) _ ",
    "point": (
        "_ of (?:view|departure|contact) |(?:starting|key|main|crucial|vantage|meeting|important|subtle|whole) _ "
        "|at (?:this|that|some) _ (?:,|we|it|in the|that) |_ (?:out|is that|here is) |to the _ [.,] |the _ is to "
    ),
    "power": r"(?:expressive|computing) _ |_ of (?:this|our|the) (?:\S+ )?(?:approach|method|technique|theory)",
    "practice": "in _ ",
    "presentation": (
        f"{_OF_WRITING}|(?:simplify|clarity of|ease of) (?:the )?_ |(?:self-contained|expository|informal) _ "
        "|(?:unified|modern|elementary|detailed|clear|concise|systematic|oral) _ "
    ),
    "prime": "_ (?:example|motivation|importance|candidate)",
    "principle": "in _ ",
    "product": "end _ of ",
    "range": _PLENTY,
    "reflection": "(?:on|upon|little|moment 's) _ (?:,|shows|reveals)|_ of (?:how|the fact) ",
    "regard": "(?:in this|with|in) _ ",
    "relation": (
        "in _ (?:to|with) |(?:close|its|their) _ (?:to|with|between) "
        r"|(?:the|precise) _ (?:between|of (?:this|our)) (?!\$)"
    ),
    "rest": "the _ ",
    "restriction": (
        "(?:size|mild|severe|set-theoretic|technical|without|no|any) _ (?!of|to|map|functor)|_ (?:is|are) imposed "
    ),
    "root": "(?:its|their) _ in |at the _ of the problem |_ (?:can be traced|go back|lie in the) ",
    "scope": "(?:beyond|outside|within) the _ ",
    "section": (
        rf"{_WHICH_PART} (?:two |three |few )?_ (?!of)|_ (?:\d|\[|\\ref)|in _ (?!of)|{_OF_WRITING}"
        "|(?:initial|earlier|remaining|subsequent|opening|concluding|introductory|current) _ (?!of)"
        "|in the _ (?:before|on|below|above) "
        "|the _ on (?:the )?[a-z]{3}|(?:beginning|start|end|rest) of (?:the|each) _ "
    ),
    "sequel": "(?:the|a) _ ",
    "sequence": r"_ of (?:\S+ )?(?:papers|lemmas|articles|exercises|lectures|steps) |in _ [.,] ",
    "series": (
        f"{_OF_ABSTRACT}|(?:first|second|third|last|paper|part|article) (?:in|of) (?:a|the|this) _ "
        "|(?:the same|our) _ [.,] "
        "|(?:paper|part|lecture|book) _ "
    ),
    "set": r"_ (?:up|out|forth) |we _ |_ of (?:\S+ )?(?:examples|tools|notes|techniques|ideas|exercises) ",
    "side": "(?:hand|other|left-hand|right-hand) _ ",
    "sketch": r"(?:proof|we|brief|briefly|rough) _ |_ of (?:the |a )?proof |_ thereof ",
    "solution": (
        r"_ (?:to|of) (?:the|this|a|an|that) (?:\S+ )?(?:question|exercise|puzzle)"
        "|_ to (?:the|this|a) problem "
    ),
    "sort": "(?:a|this|some|that|these) _ of ",
    "source": (
        f"{_SIZE} _ |{_OF_ABSTRACT}|_ of (?:inspiration|confusion) |(?:original|primary|standard|good) _ (?:for|is) "
    ),
    "space": "(?:lack of|save|reasons of) _ ",
    "spectrum": _PLENTY,
    "sphere": "_ of (?:influence|interest|application) ",
    "stage": "(?:at this|at that|sets? the) _ ",
    "state": "_ of (?:the (?:art|field|subject|theory)|affairs|knowledge) |we _ |(?<!a )(?<!the )_ that (?!is |are )",
    "structure": _OF_WRITING,
    "subject": "_ to |the _ ",
    "sum": "in _ , |_ up ",
    "support": "(?:financial|partial|generous) _ |in _ of ",
    "surface": "(?:scratch|scratches|scratched|beneath|below) the _ [.,o]",
    "symmetry": "by _ (?!of)",
    "term": 'in _ of |in \\S+ _ , |(?:the|long|short) _ [`"“‘]',
    "time": "(?:same|first|long|this|some) _ (?:,|\\.|we|in) ",
    "top": f"{_OF_WRITING}|on _ of |_ (?:row|line|layer|left|right|arrow) ",
    "trace": "_ back ",
    "turn": "in _ |_ out ",
    "type": (
        r"(?:this|that|these|new|different|various|several|other|another|certain|special|some|most|many|two|three|both)"
        rf" (?:basic )?_ of |(?<!element )(?<!elements )(?<!term )(?<!terms )of (?:this|that) _ |{_OF_ABSTRACT}"
        "|an? [a-z-]+ _ of [a-z]|of the _ (?:above|below|considered|described|discussed|encountered) "
        "|(?:familiar|different|all) _ [.,(]"
    ),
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
