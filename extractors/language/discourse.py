"""The wording of academic prose, which names no concept. Lists of kinds of word, model-written, held as keys."""

from extractors.identity import word_key


def keys_of(words: str) -> frozenset[str]:
    return frozenset(map(word_key, words.split()))


# Words that point, count or appraise. Like an article, each ends the phrase that follows it.
POINTERS = keys_of("""
    able above above-mentioned abovementioned additional aforementioned aforesaid al al. analogous apparent
    appropriate arbitrary being below best-known better broad called celebrated certain cf. chief chosen claimed
    concerning concise considerable considered consisting containing corresponding crucial denote denoted
    desirable desired different difficult doing dotted due e.g. earlier easier easy et etc. evident existing
    familiar famous few fewer following foregoing former forthcoming fruitful further given giving having helpful
    here i.e. ibid iff important including interesting intriguing involving known last latest latter less let
    likely loc.cit. main making many mentioned more most much named needed new next notable novel numerous
    obtained obvious op.cit. other others own particular possible preceding precise preliminary prescribed present
    previous prior promising proposed recent regarding relevant remaining remarkable required resp respective
    resulting said same satisfying say see seminal several significant simpler so-called specific specified
    straightforward striking subsequent substantial such suitable surprising taking termed thorough unable
    unexpected useful using usual various via well-known whose wider""")

# Adverbs of discourse and degree. Those of "locally small" and "weakly contractible" are not among them.
ASIDES = keys_of("""
    accordingly actually additionally alternatively apparently appropriately automatically basically briefly
    carefully certainly clearly closely commonly concretely consequently conversely correspondingly currently
    easily entirely equally equivalently especially eventually evidently explicitly extremely fairly finally
    firstly frequently generally greatly hopefully immediately importantly independently informally initially
    intuitively largely lastly mainly merely mostly namely necessarily newly obviously only originally
    particularly partly possibly precisely presumably previously primarily probably readily really reasonably
    recently remarkably respectively roughly secondly seemingly significantly similarly slightly specifically
    subsequently successfully sufficiently suitably surprisingly traditionally typically unfortunately usually
    widely""")

# Nouns for the writing and doing of mathematics. No term has one as its head.
META_NOUNS = keys_of("""
    abuse account acknowledgement acknowledgment addendum advance advantage aim answer anything appendix article
    aspect attempt attention author bibliography book cf chapter claim colleague comment conclusion conference
    consequence contribution corollary detail difficulty discussion dissertation draft edition effort emphasis
    erratum everything evidence example exercise explanation exposition fact figure finding footnote goal help
    hint hope hospitality idea illustration importance improvement insight instance institute interest
    introduction investigation issue item journal kind lecture literature lot manner manuscript mathematician
    monograph motivation need note nothing notion novelty one ones opportunity overview page paper paragraph
    people physicist preprint professor progress publication purpose question reader reason referee reference
    remark research researcher respect result review role sake scientist seminar sense something student study
    subsection summary survey talk task textbook thanks theorist thing today topic treatment understanding
    university viewpoint way website work workshop year""")

# Each of these is technical in some company, but one of each kind together is boilerplate: "simple proof".
BLAND_MODIFIERS = keys_of("""
    abstract alternative basic big brief careful central classical clear common complete conceptual concrete
    convenient current deep detailed direct displayed elegant elementary essential explicit extensive extra final
    first full future general good great hard key large long major mild minor modern natural necessary nice old
    open original partial powerful practical presented related rich rigorous second short similar simple small
    special standard stronger systematic technical theoretical third traditional typical unified weaker wide""")
BLAND_NOUNS = keys_of("""
    analog application approach argument assumption background case challenge characterization concept condition
    conjecture construction context criterion definition description development direction feature formalism
    formulation framework generality generalization ingredient lemma machinery method observation part perspective
    picture problem proof property proposition setting setup situation statement step strategy technique
    terminology theorem tool use version""")

# Shell nouns (Schmid 2000) name what is done or said, and take their content from what follows: "the existence of".
SHELL_NOUNS = BLAND_NOUNS | keys_of("""
    absence adaptation analogy appearance applicability assertion assignment axiomatization behavior calculation
    choice classification clarification combination comparison compatibility counterexample counterpart creation
    determination difference distinction elaboration enhancement essence exception existence failure formalization
    formation hypothesis identification incarnation interaction interplay justification mechanism methodology
    nature necessity occurrence paradigm passage phenomenon possibility presence preservation procedure recipe
    recognition reformulation relationship requirement scenario simplification specification sufficiency
    synthesis theme unification uniqueness usage validity variant verification""") - {"proposition", "context"}
# These name a notion in some fields, and are empty in most prose: "a theory $T$", and "the general theory".
FRAME_NOUNS = keys_of("""
    collection context interpretation principle process property structure system theory""")
# Modifiers that give the author's point of view, or compare, and pick out no kind of thing.
VIEWPOINTS = keys_of("""
    abstract alternative associated axiomatic basic behaved canonical categorial categorical category-theoretic
    classical common compatible conceptual defined equal equivalent essential essentially explicit extra fundamental
    general generalized generated good identical induced mathematical modern natural naturally nice nontrivial original
    related rich similar special standard systematic theoretical traditional trivial underlying unified unique uniquely
    well""")

# Verbs that make a notion of their object: "preserve limits".
NOTION_VERBS = keys_of("preserve reflect create")
NAMING_VERBS = keys_of("call called termed named dubbed say said so-called")
NOTION_NOUNS = keys_of("notion concept theory definition class kind example study")
STUDY_VERBS = keys_of("""
    characterize classify consider construct define defined defining describe develop generalize introduce
    introduced introducing investigate present propose studied study studying""")

# Short nouns that end a name written in capitals: "the Yoneda Lemma".
SHORT_HEADS = keys_of("""
    axiom basis bundle class curve field form graph group ideal index law lemma limit logic map matrix model
    module monad nerve number order ring rule scheme set sheaf space sum test theory topos type""")

# The usual names of categories, which plain text can only capitalise.
CATEGORY_NAMES = frozenset({"Ab", "Cat", "Grp", "Gpd", "Hilb", "Loc", "Pos", "Rel", "Set", "Sets", "Top", "Vect"})


def is_boilerplate(key: str) -> bool:
    """Whether a key is a lone letter, or only the wording of papers: "main result", "general framework"."""
    *modifiers, head = key.split(" ")
    is_bland = head in META_NOUNS or (head in BLAND_NOUNS and bool(modifiers))
    return len(key.strip("$")) < 2 or (
        is_bland and all(word in POINTERS or word in BLAND_MODIFIERS for word in modifiers)
    )
