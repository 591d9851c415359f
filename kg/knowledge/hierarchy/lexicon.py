"""What modifiers and prefixes do in mathematical English. Every word is spelt as in a term's key.

A modifier that is not listed narrows: most do, and so do people's names.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _effects(**words: str) -> dict[str, str]:
    return {word: effect.replace("_", " ") for effect, listed in words.items() for word in listed.split()}


def _table(**words: str) -> dict[str, frozenset[str]]:
    return {word: _words(listed) for word, listed in words.items()}


# Modifiers after which a thing is no longer what the noun says, by what they do to it.
ALTERING = _effects(
    weakens="""weak lax oplax colax pseudo skew quasi semi pre near almost approximate partial virtual half fake
        unbiased nonassociative nonunital nonsymmetric nonstrict semistrict noncommutative multivalued""",
    widens="""generalized extended relative formal fuzzy quantum super multi colored multisorted twisted crossed curved
        graded bigraded dg condensed ind pro parametric parameterized parametrized fractional infinitary""",
    categorifies="""higher infinity omega double triple multiple fold categorical categorified bicategorical homotopy
        homotopical derived stacky gray""",
    moves_to_another_setting="""enriched internal indexed fibered fibred simplicial cosimplicial bisimplicial
        semisimplicial cubical precubical semicubical
        globular dendroidal opetopic localic synthetic""",
)
# The nouns that such a modifier narrows all the same: a homotopy group is a group.
NARROWED_ANYWAY = _table(
    homotopy="category group groupoid class type sequence coherence invariant",
    homotopical="category functor",
    derived="category functor subgroup series equivalence",
    simplicial="complex nerve identity resolution homology map",
    cubical="complex nerve",
    fibered="category product",
    fibred="category product",
    partial="order ordering sum derivative product",
    crossed="product",
    graded="ring algebra module ideal",
    twisted="product category",
    double="cover covering coset point",
    categorical="logic semantic semantics product equivalence quotient",
    weak="topology",
    internal="logic language hom",
    relative="homology cohomology topology",
    formal="language sum",
    quantum="logic mechanics physics computation",
)
# Modifiers that narrow most nouns, with those that they widen: a local homeomorphism need be no homeomorphism.
WIDENED_ONLY = _table(
    local="adjoint diffeomorphism epimorphism equivalence fibration homeomorphism isometry isomorphism minimum maximum",
    stable="equivalence homotopy isomorphism",
    rational="equivalence homotopy isomorphism map morphism",
    birational="equivalence isomorphism map",
    essential="image fiber surjection supremum",
    inverse="image",
    segal="category group groupoid monoid operad",
    symmetric="sequence",
    covariant="presheaf sheaf",
    large="set",
    affine="representation",
    projective="representation",
)
# Nouns so general that no modifier takes a thing out of them: a weak factorization system is a system.
GENERAL_NOUNS = _words(
    """axiom condition conjecture construction criterion formula hypothesis law lemma method principle problem property
    rule structure system theorem theory"""
)
# Compounds in which the noun has another sense than it has alone, by noun.
OTHER_SENSES = _table(
    field="vector tensor scalar gauge spinor electric magnetic gravitational force killing jacobi sigma random",
    space="vector linear affine state sample chu coherence hom",
    algebra="""lie leibniz jordan boolean heyting sigma universal linear homological abstract relation relational mv
        effect kleene process modern poisson cylindric""",
    ring="lie",
    group="renormalization",
    complex="cw cell simplicial kan",
    product="semidirect wreath tensor inner scalar dot cup cap cross smash wedge free gray vector massey whitehead",
    sum="connected state",
    scheme="association axiom comprehension definition induction proof recursion replacement separation",
    connection="galois",
    sequence="spectral",
    equivalence="morita quillen",
    extension="kan",
    topology="grothendieck tierney algebraic differential general",
    limit="central",
    domain="integral fundamental ideal factorization dedekind euclidean",
    order="first second",
    category="baire schnirelmann ls",
    object="exponential",
    morphism="geometric",
    module="hilbert",
    form="normal",
    point="floating",
    series="composition central normal derived",
    basis="grobner groebner",
    identity="jacobi",
    set="ordered",
    relation="commutation",
    function="wave",
    graph="reflexive",
)
# Nouns that "of …" gives another sense: a field of sets is no field, nor the order of a group an order.
NOT_KINDS_WITH_OF = _words(
    "base calculus center change degree end field level number order part point power term type unit variety"
)

# Added structure that a weakening modifier weakens instead of the noun: a lax monoidal functor is a functor.
STRUCTURES = _words("monoidal braided symmetric closed cartesian hopf frobenius slice comma idempotent")
# Adverbs that strengthen their adjective. Any other changes it: a locally small category need not be small.
STRENGTHENING = _words(
    "absolutely completely faithfully fully simply stably strictly strongly totally uniformly universally"
)
# Words that modify the next adjective, though they do not end in -ly.
ADVERB_LIKE = _words("well nowhere everywhere star")
# What is only half as strong after "left" or "right".
TWO_SIDED = _words(
    """artinian autonomous cancellative closed distributive exact ideal identity inverse invertible noetherian proper
    rigid unit unital"""
)
# Second halves of modifiers: "finite dimensional", "set valued". No term starts with one.
BOUND = _words("ary based dimensional fold generated like preserving presented sided sorted style theoretic valued")
# Properties that mean the same beside each other as alone: a finite abelian group is a finite group.
INTERSECTIVE = _words(
    """abelian additive cocomplete commutative compact complete connected exact extensive finite hausdorff noetherian
    pointed protomodular regular simple small solvable nilpotent"""
)
# Nouns that a symbol before them enriches or indexes: a V-category is no category, but an R-module is a module.
ENRICHABLE = _words(
    """adjunction bicategory category colimit functor graph groupoid limit monad multicategory operad profunctor topos
    transformation"""
)
# Nouns that a number before them only measures: a 2-cell is a cell, but a 2-group is no group.
MEASURED = _words("ball cell chain cocycle cube cycle disk form manifold simplex skeleton sphere torus tuple")

ALTERING_PREFIXES = _effects(
    weakens="pre quasi semi pseudo hemi para sesqui",
    widens="multi poly hyper super pro",
    categorifies="bi tri",
)
# Each narrowing prefix, with the only nouns that it narrows, or none if it narrows any.
NARROWING_PREFIXES = _table(
    sub="",
    endo="",
    auto="morphism equivalence",
    iso="morphism",
    epi="morphism",
    mono="morphism",
    homo="morphism",
    eigen="vector function space",
    ultra="filter",
)
# Words that only seem to be a prefix and a term.
UNPREFIXED = _words(
    """bisection bicategorical cobordism codimension cofactor cofinal coordinate coset cosine covariance covariant
    coefficient coextension coincidence coprime precomposition preimage preposition prescheme proposition profile
    program promotion proportion protest subscript subtraction subdivision suborder superposition triangle trivial
    parameter parametric polygon polynomial"""
)
# Duals that no prefix shows. The second of each is said to be the dual of the first.
DUALS = {
    "right": "left",
    "initial": "terminal",
    "pushout": "pullback",
    "epimorphism": "monomorphism",
    "injective": "projective",
    "oplax": "lax",
    "opfibration": "fibration",
    "meet": "join",
    "infimum": "supremum",
}
# Wikidata files much under these that is one only loosely: functors, morphisms, restrictions.
LOOSE_CLASSES = _words("function relation subset")
# What a definition packs its data in, or calls it in passing. No concept is a kind of these.
NOT_GENERA = _words(
    """abstraction analog analogue assignment choice class collection couple data datum extension family form
    generalization interpretation list member pair part piece quadruple quintuple reformulation structure study system
    triple triplet tuple type variant version"""
)
