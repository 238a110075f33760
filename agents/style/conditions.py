"""When a phrase means what the table takes it to mean. In doubt, each of these says no."""

from __future__ import annotations

from agents.style.context import PhraseContext
from utils.text.word_classes import DETERMINERS, FORMS_OF_BE, OBJECT_PRONOUNS, SUBJECT_PRONOUNS
from utils.text.words import FUNCTION_WORDS, stem

_SUBJECTS = SUBJECT_PRONOUNS | {"there", "someone", "anyone"}
_OBJECTS = OBJECT_PRONOUNS | {"which", "whom"}
_OPENS_A_CLAUSE = frozenset("since because if when while although unless until so but".split())
_OPENS_A_SUBJECT_CLAUSE = frozenset("what whatever whoever wherever how thing".split())
# "The tools we have in order to win" is not "the tools we have to win".
_JOINS_WITH_TO = frozenset(
    "to have has had having going got ought try tries tried trying want wants wanted fail fails failed "
    "refuse refused forget forgot remember agreed promised decided".split()
)
_KEEPING = frozenset("keep keeps kept keeping get gets got getting set sets setting".split())
_ORDERING = frozenset("put puts putting arrange arranges arranged arranging".split())
_KEPT_IN_ORDER = frozenset(
    "things affairs house papers paperwork books records them everything files cards pages documents "
    "finances accounts room steps numbers names notes life priorities thoughts".split()
)
_TAKES_IN_OR_ON = frozenset(
    map(
        stem,
        "log sign check hand turn move come came go went gone give gave drop fill join kick plug set settle "
        "step take took tune let bring brought cash chip opt zoom carry catch caught hold held pass put "
        "switch work get got send sent call it them later early from".split(),
    )
)
_LEADS_TO_A_VERB = frozenset(
    map(stem, "want need have has had going able try plan hope decide forgot like how order ought".split())
)
_MEANT = frozenset("used designed built made intended meant created developed reserved".split())
_WHAT_USE_IS_MADE = frozenset(
    """easy easier hard harder simple simpler safe safer cheaper faster difficult possible impossible legal
    illegal optional mandatory compulsory necessary unnecessary obsolete more less""".split()
)
_SPANS_OF_TIME = frozenset("minute hour day week month year decade".split())


def anywhere(context: PhraseContext) -> bool:
    return True


def among_english(context: PhraseContext) -> bool:
    return context.is_among_english


def states_a_purpose(context: PhraseContext) -> bool:
    """Not "put the books in order to the left", nor "keep your papers in order to avoid fines"."""
    following, before = context.following, context.before
    if not following or following in DETERMINERS or following in _OBJECTS or following[0].isdigit():
        return False
    if context.previous in FORMS_OF_BE:
        return before[-2:-1] in (["this"], ["it"], ["that"])
    return context.previous not in _JOINS_WITH_TO and not _is_about_tidiness(before[-4:])


def _is_about_tidiness(before: list[str]) -> bool:
    if _KEEPING.intersection(before) and before[-1] in _KEPT_IN_ORDER:
        return True
    others = set(before[1:]) - DETERMINERS - _OBJECTS - _SUBJECTS - {"back"}
    return bool(_ORDERING.intersection(before)) and not others & FUNCTION_WORDS


def leads_one_clause(context: PhraseContext) -> bool:
    """Not "... that it rained and that we were late", whose second half needs the first "that"."""
    rest = context.rest_of_sentence
    return bool(rest) and not any(f"{joint} that " in rest for joint in ("and", "but", "or"))


def gives_a_reason(context: PhraseContext) -> bool:
    """Not "the reason is due to the fact that", which would become "the reason is because"."""
    return leads_one_clause(context) and {"reason", "reasons", "cause"}.isdisjoint(context.before)


def before_a_subject(context: PhraseContext) -> bool:
    """Not "in the event that followed"."""
    return context.following.split("'")[0] in _SUBJECTS | DETERMINERS and leads_one_clause(context)


def states_an_aim(context: PhraseContext) -> bool:
    is_tidy = context.previous in FORMS_OF_BE or _is_about_tidiness(context.before[-4:])
    return before_a_subject(context) and not is_tidy


def before_a_noun(context: PhraseContext) -> bool:
    """Not "a large number of the pupils", nor "there is a large number of pupils"."""
    is_bare_word = context.following[:1].isalpha() and context.following not in FUNCTION_WORDS
    is_singular = {"is", "was", "has", "there's"} & {context.previous, *context.after[:3]}
    is_the_point = (
        context.previous in ("such", "quite", "what", "only") or " number" in context.rest_of_sentence
    )
    return is_bare_word and not is_singular and not is_the_point


def before_a_verb(context: PhraseContext) -> bool:
    return context.following not in DETERMINERS | {"some", "one"}


def says_what_it_is_for(context: PhraseContext) -> bool:
    """Not "he was held for the purpose of questioning her", where "for" would name what he had done."""
    is_gerund = context.following.endswith("ing") and not context.following.endswith("thing")
    return is_gerund and context.previous in _MEANT


def as_one_verb(context: PhraseContext) -> bool:
    """Not "the menu makes use of the app easier"."""
    return _WHAT_USE_IS_MADE.isdisjoint(context.after[1:])


def before_no_noun(context: PhraseContext) -> bool:
    """Not "at the present time step"."""
    return not context.following or context.following in FUNCTION_WORDS


def before_a_determiner(context: PhraseContext) -> bool:
    """Not "during the course of antibiotics"."""
    return context.following in DETERMINERS


def before_a_number(context: PhraseContext) -> bool:
    return context.following[:1].isdigit() and context.previous not in DETERMINERS


def before_an_object(context: PhraseContext) -> bool:
    return context.following in DETERMINERS or context.following in ("how", "what", "whether")


def as_a_preposition(context: PhraseContext) -> bool:
    """Not "a prior to the model", nor "is logically prior to"."""
    is_noun = bool({"a", "an"} & set(context.before[-2:])) and context.previous not in _SPANS_OF_TIME
    is_adjective = context.previous in FORMS_OF_BE | DETERMINERS or context.previous.endswith("ally")
    return not is_noun and not is_adjective


def has_one_verb(context: PhraseContext) -> bool:
    """Not "has the ability to read and to write", nor a question."""
    is_asked = not context.previous or context.previous in ("how", "why", "where", "when", "nor", "only")
    is_negated = context.following in ("", "not", "never")  # "can not" would say the opposite
    return not is_negated and not is_asked and " to " not in context.rest_of_sentence


def ends_the_thought(context: PhraseContext) -> bool:
    """Not "make a decision tree", nor "on a daily basis of eight hours"."""
    following = context.following
    return not following or following in ("to", "about", "and", "but", "because", "before", "so", "for")


def as_an_opener(context: PhraseContext) -> bool:
    return context.opens_sentence and context.found[0].isupper() and leads_one_clause(context)


def before_a_comma(context: PhraseContext) -> bool:
    return context.opens_sentence and context.right.startswith(", ")


def as_an_opening_aside(context: PhraseContext) -> bool:
    """Not the start of a list, as in "Like, subscribe and share"."""
    opens_a_list = not {"and", "or"}.isdisjoint(context.rest_of_sentence.split()[2:4])
    return context.right.startswith(", ") and as_an_opener(context) and not opens_a_list


def as_a_closing_aside(context: PhraseContext) -> bool:
    return context.found.islower() and bool(context.previous) and not context.following


def in_lower_case(context: PhraseContext) -> bool:
    """In capitals it may be a name or an abbreviation: THX, IMO, PLS."""
    return context.found.islower() or (context.opens_sentence and context.found.istitle())


def not_before_course(context: PhraseContext) -> bool:
    return context.following not in ("course", "necessity", "itself", "late", "")


def before_a_word(context: PhraseContext) -> bool:
    return len(context.following) > 1


def as_a_lone_verb(context: PhraseContext) -> bool:
    """Not "what it is is a trap", nor "since is is unused", whose first "is" stands for "it"."""
    lacks_a_subject = context.previous in _OPENS_A_CLAUSE
    return (
        _OPENS_A_SUBJECT_CLAUSE.isdisjoint(context.before) and bool(context.following) and not lacks_a_subject
    )


def after_its_subject(context: PhraseContext) -> bool:
    """As in "he is" and "the sky is", but not "I think is" or "in that case is", which may lack an "it"."""
    first, *rest = context.before or [""]
    is_a_short_subject = first in DETERMINERS - {"this", "that", "each", "every"} and len(rest) == 1
    is_a_pronoun = context.previous in ("it", "he", "she", "this", "there", "which", "who")
    return (is_a_short_subject or is_a_pronoun) and as_a_lone_verb(context)


def as_a_lone_preposition(context: PhraseContext) -> bool:
    """Not "log in in the morning", nor "what I paid for for years"."""
    is_particle = context.found[-2:] in ("in", "on") and stem(context.previous) in _TAKES_IN_OR_ON
    is_stranded = context.before[-2:-1] == ["to"] or _has_an_inner_subject(context)
    return not is_particle and not is_stranded and as_a_lone_verb(context)


def _has_an_inner_subject(context: PhraseContext) -> bool:
    """As in "the shop I went to", where the preposition belongs to what came before."""
    return not _SUBJECTS.isdisjoint(context.before[1:][-3:])


def as_a_lone_to(context: PhraseContext) -> bool:
    """Not "the shop I went to to buy milk"."""
    if context.following in DETERMINERS:
        return True
    has_inner_clause = _has_an_inner_subject(context) or "to" in context.before[-2:]
    return as_a_lone_verb(context) and (stem(context.previous) in _LEADS_TO_A_VERB or not has_inner_clause)


def as_a_first_word(context: PhraseContext) -> bool:
    """Not "when I saw it it was gone"."""
    return not context.previous and bool(context.following)
