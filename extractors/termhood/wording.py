"""The wording of academic prose, which names no concept. Lists of kinds of word, model-written, held as keys."""

import re
from collections.abc import Sequence

from extractors.identity import word_key


def _keys(words: str) -> frozenset[str]:
    return frozenset(map(word_key, words.split()))


# Words that point, count or appraise. Like an article, each ends the phrase that follows it.
POINTERS = _keys("""
    above abovementioned aforementioned additional aforesaid alternative analogous appropriate arbitrary apparent
    below best-known better broad certain chosen claimed concise considerable considered corresponding crucial
    desirable desired detailed different difficult earlier easier easy elegant enough extensive familiar famous
    few fewer following foregoing former forthcoming fruitful further given helpful important interesting
    intriguing known last latest latter less main many mentioned more most much necessary needed new next nice
    notable novel numerous obtained obvious other others own particular powerful preceding precise preliminary
    present presented previous promising proposed recent relevant remaining remarkable required respective
    resulting said same seminal several significant similar simpler so-called specific specified straightforward
    striking subsequent substantial such suitable surprising thorough typical unexpected useful usual various
    well-known wider celebrated possible able unable due likely called termed named using having being whose
    let said say denote denoted iff resp i.e. e.g. cf. etc. via et al al. ibid op.cit. loc.cit.""")

# Adverbs of discourse and degree. Those of "locally small" and "weakly contractible" are not among them.
ASIDES = _keys("""
    accordingly actually additionally alternatively apparently automatically basically briefly carefully certainly
    clearly closely commonly concretely consequently conversely correspondingly currently directly easily entirely
    equally equivalently especially eventually evidently explicitly extremely fairly finally firstly frequently
    generally greatly immediately importantly independently informally initially intuitively largely lastly mainly
    merely mostly namely necessarily newly obviously only originally particularly possibly precisely presumably
    previously primarily probably readily really reasonably recently remarkably respectively roughly secondly
    seemingly significantly similarly simultaneously slightly specifically subsequently successfully sufficiently
    suitably appropriately surprisingly typically unfortunately usually widely""")

# Nouns for the writing and doing of mathematics. No term has one as its head.
META_NOUNS = _keys("""
    account acknowledgement acknowledgment advance advantage aim answer anything appendix article aspect attempt
    attention author bibliography book cf chapter claim colleague comment conclusion conference consequence
    contribution corollary course detail difficulty discussion dissertation draft edition effort emphasis everything
    example exercise explanation exposition fact feature figure footnote goal help hint hope idea illustration
    importance improvement insight instance interest introduction investigation issue item journal kind lecture
    literature lot manner manuscript monograph motivation need nothing note notion one ones opportunity overview
    page paper paragraph people preprint progress publication purpose question reader reason referee reference
    remark research researcher respect result review role sake seminar sense something study subsection summary
    survey talk task textbook thanks thing today topic treatment understanding university viewpoint way work
    workshop year""")

# Verbs that make a notion of their object: "preserve limits".
NOTION_VERBS = _keys("preserve reflect create")
NAMING_VERBS = _keys("call called termed named dubbed say said so-called")
NOTION_NOUNS = _keys("notion concept theory definition class kind example study")
STUDY_VERBS = _keys("""
    introduce introduced introducing define defined defining study studied studying investigate develop construct
    characterize classify consider generalize describe propose present""")

# Short nouns that end a name written in capitals: "the Yoneda Lemma".
SHORT_HEADS = _keys("""
    axiom basis bundle class curve field form graph group ideal index law lemma limit logic map matrix model module
    monad nerve number order ring rule scheme set sheaf space sum test theory topos type""")

# The usual names of categories, which plain text can only capitalise.
CATEGORY_NAMES = frozenset("Ab Cat Grp Gpd Hilb Loc Pos Rel Set Sets Top Vect".split())

_SIZE = "(?:large|wide|broad|great|rich|huge|vast|whole|good|fair|big|wider|larger|broader|diverse|considerable)"
_WRITING = (
    "(?:paper|article|note|section|chapter|book|proof|work|thesis|talk|lecture|day|century|exercise|introduction"
    "|argument|discussion|study|research|literature|text|entry|page)s?"
)
_ABSTRACT = (
    "(?:examples|results|ways|applications|situations|contexts|settings|techniques|methods|reasons|problems|cases"
    "|areas|tools|topics|questions|papers|articles|ideas|sources|purposes|notions|concepts|constructions|approaches"
    "|phenomena|authors|people|lemmas|exercises|lectures|talks|steps|theorems|facts|forms|properties|conditions"
    "|different|other|new|interesting|known|important|researchers|mathematicians|remarks|observations|consequences)"
)
_OF_WRITING = rf"_ of (?:the|this|our|that|his|her|their|a) (?:\S+ )?{_WRITING} "
_OF_ABSTRACT = rf"_ of (?:\S+ ){{0,2}}{_ABSTRACT} "
_PLENTY = rf"{_SIZE} _ |{_OF_ABSTRACT}"

# For each word, the surroundings in which it is everyday English. "_" stands for the word.
_IDIOMS = {
    "addition": "in _ (?:to|,|we|the|it) ",
    "application": "(?:an|as|some|several|many|with) _ ",
    "area": rf"_ of (?:\S+ )?(?:mathematics|research|study|science|application)|research _ |{_OF_ABSTRACT}",
    "array": _PLENTY,
    "base": "on the _ of ",
    "basis": rf"on (?:the|this|that) _ (?:of|,|we) |(?:as|forms?|provides?) (?:a|the) _ (?:for|of) (?:\S+ ){{1,2}}{_WRITING} ",
    "body": f"_ of (?:work|results|literature|knowledge) |{_OF_WRITING}",
    "branch": r"_ of (?:\S+ )?(?:mathematics|science|physics) ",
    "case": "(?:in|special|this|that|the|general|any|each|both|all) _ ",
    "center": "_ of (?:attention|interest) ",
    "class": _PLENTY,
    "collection": _PLENTY,
    "connection": "in (?:this )?_ (?:with|to|,) |(?:close|deep|strong|intimate|surprising) _ |_ between ",
    "context": r"in (?:\S+ ){1,3}_ ",
    "core": "at the _ of |_ (?:idea|result)",
    "couple": "a _ of ",
    "degree": "to (?:some|a (?:large|certain|lesser|great)|what) _ ",
    "direction": "(?:this|that|other|one|converse|new|future) _ ",
    "end": rf"(?:to|towards?|for) (?:this|that|these) _ |in the _ (?!of)|{_OF_WRITING}|at the _ (?:,|\.|we) |(?:we|to) _ ",
    "face": "on the _ of it |in the _ of ",
    "family": rf"{_SIZE} _ |_ of (?:\S+ )?examples ",
    "field": r"_ of (?:\S+ )?(?:study|research|mathematics|science|application)|research _ |in the _ of \S+ theory ",
    "form": r"(?:of|in|has|takes?) the (?:following |same )?_ (?:of|\$|:|,|\.)|(?:we|they|which|that|to) _ ",
    "foundation": "lays? the _ ",
    "general": "in _ ",
    "group": _OF_ABSTRACT,
    "hand": "(?:other|one|at|by|left|right) _ ",
    "heart": "(?:at|to) the _ of ",
    "ideal": "_ (?:setting|tool|framework|candidate|place) ",
    "length": f"at (?:some )?_ |{_OF_WRITING}",
    "level": "(?:at|on) (?:the|this|a) _ ",
    "light": "(?:in|sheds?|new|some) (?:the )?_ ",
    "limit": r"_ of (?:this|our|the) (?:approach|method|technique)|we _ ",
    "line": "along (?:the|these|those|similar|the same) _ |_ of (?:research|work|thought|argument|reasoning|attack) ",
    "link": "(?:close|deep|strong|direct|missing) _ |_ between ",
    "mean": "by (?:no |any |all )?_ |a _ (?:to|of|for) |(?:this|which|we|that) _ ",
    "measure": "in (?:large|some|good) _ ",
    "moment": "(?:for|at|in) (?:the|a|this) _ (?!map|of)",
    "number": f"(?:a|any) (?:{_SIZE} |small |finite |certain )?_ of ",
    "object": f"_ of (?:study|interest|investigation) |{_OF_WRITING}",
    "open": "_ (?:problem|question)|(?:remains?|left|still) _ ",
    "order": r"in _ (?:to|that|for|not) |(?:is|are) in _ (?:\.|,|:|here) ",
    "part": f"in _ |{_OF_WRITING}",
    "period": "(?:long|short|this) _ of time ",
    "place": "(?:in|takes?|took|first|taking) _ ",
    "point": r"_ of (?:view|departure) |(?:starting|key|main|crucial|vantage) _ |at (?:this|that) _ (?:,|we|it) |_ out ",
    "power": r"(?:full|expressive) _ |_ of (?:this|our|these|the) (?:\S+ )?(?:approach|method|technique|theory)",
    "practice": "in _ ",
    "presentation": f"{_OF_WRITING}|(?:simplify|clarity of|ease of) (?:the )?_ ",
    "principle": "in _ ",
    "range": _PLENTY,
    "regard": "(?:in this|with|in) _ ",
    "relation": "in _ (?:to|with) |(?:close|its|their) _ (?:to|with|between) ",
    "rest": "the _ ",
    "root": "(?:its|their) _ in |at the _ of the problem ",
    "scope": "(?:beyond|outside|within) the _ ",
    "section": rf"(?:this|next|last|previous|final|first|second|third|following|preceding|later|present|see) _ (?!of)|_ (?:\d|\[|\\ref)|in _ (?!of)|{_OF_WRITING}",
    "sequel": "(?:the|a) _ ",
    "series": _OF_ABSTRACT,
    "set": rf"_ (?:up|out|forth) |we _ |_ of (?:\S+ )?(?:examples|tools|notes|techniques|ideas|exercises) ",
    "side": "(?:hand|other|left-hand|right-hand) _ ",
    "sketch": r"(?:proof|we|brief|briefly|rough) _ |_ of (?:the |a )?proof ",
    "sort": "(?:a|this|some|that|these) _ of ",
    "source": rf"{_SIZE} _ |{_OF_ABSTRACT}|_ of (?:inspiration|confusion) ",
    "space": "(?:lack of|save|reasons of) _ ",
    "spectrum": _PLENTY,
    "state": "_ of the art |we _ ",
    "structure": _OF_WRITING,
    "subject": "_ to |the _ ",
    "sum": "in _ , |_ up ",
    "support": "(?:financial|partial|generous) _ |in _ of ",
    "term": 'in _ of |in \\S+ _ , |(?:the|long|short) _ [`"“‘]',
    "time": "(?:same|first|long|this|some) _ (?:,|\\.|we|in) ",
    "turn": "in _ |_ out ",
    "type": rf"(?:this|that|these|new|different|various|several|other) _ of |{_OF_ABSTRACT}",
    "variety": rf"{_PLENTY}|in a _ of (?!algebras|groups|universal)",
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
    return re.search(f" (?:{_IDIOMS[key]})", window.lower()) is not None
