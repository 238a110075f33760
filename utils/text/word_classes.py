"""The small, closed classes of English words that several rules ask about. All are in lower case."""

SUBJECT_PRONOUNS = frozenset("i you he she it we they".split())
OBJECT_PRONOUNS = frozenset("me you him her it us them".split())
SUBJECTS_WITH_BE = frozenset("i'm you're he's she's it's we're they're that's there's".split())
POINTING_BACK = frozenset(  # they stand for something said before
    "it its it's he him his he's she her she's they them their they're this that that's these those".split()
)

ARTICLES = frozenset("a an the".split())
POSSESSIVES = frozenset("my your his her its our their".split())
DETERMINERS = ARTICLES | POSSESSIVES | frozenset("this that these those each every".split())

FORMS_OF_BE = frozenset("am is are was were be been being isn't aren't wasn't weren't".split())
PLURAL_OF_AUXILIARY = {"is": "are", "was": "were", "has": "have", "does": "do"}

NEGATIONS = frozenset(
    """no not never none nor neither nothing cannot can't don't doesn't didn't isn't aren't wasn't weren't
    won't shouldn't wouldn't couldn't hasn't haven't""".split()
)
