"""The words that say little. Every other word is a detail, and only details earn credit."""

from __future__ import annotations

from functools import cache

from utils.text.lexicon import PART_OF_SPEECH, is_mostly, lookup
from utils.text.word_cache import word_cache
from utils.text.words import stem

# A sentence made of these alone could stand in any text on any subject.
_EMPTY = """absolutely account actionable actually additionally angle approach area arguably array aspect
attention basically bear broad broadly careful carefully certain certainly clear clearly complex complexity
complicated comprehensive conclude conclusion consequently consider considerable consideration context
countless course critical crucial crucially day debate deep deeply definitely delve depend depth deserve
different dimension discuss discussion diverse doubt dynamic element emphasize end essence essential
essentially everyone everything example exploration explore extremely facet fact factor fascinating field
finally fundamental fundamentally furthermore general generally go goes great hence highlight highly
holistic impact implication importance important importantly indeed insight instance interest interesting
intricate involve issue keep key landscape last lastly layer level lot major matter meaningful mention mind
moreover multifaceted multiple myriad needless nevertheless nonetheless notable notably note noteworthy
nuance nuanced number numerous obviously overall paradigm paramount perspective picture pivotal play plenty
point profound ramification range really realm recognize regard relevant remain remember respect rich robust
role said say sense several short side significance significant significantly simply situation speaking
stuff subject sum summarize summary synergy take tapestry thing think thought thoughtful today topic truly
ultimately undeniably underscore understand understanding undoubtedly valuable variety various vary vast
view viewpoint vital way whole wide world worth"""

# These may carry a sentence, but they tie it to no subject.
_GENERAL = """ability able accurate achieve act action add address advice affect ago agree ahead allow alone
amazing amount answer anyway apparent appear apply appreciate appreciation appropriate ask assist available
avoid aware away back bad balance base basic became become begin believe benefit best better big bit bring
call came care case cause challenge chance change check choice choose circumstance close come common commonly
complete completely concept concern condition contain continue correct create current currently decide
decision describe detail determine develop differ difference difficult direct directly done due early easily
easy effect effective effectively efficient effort enable enhance enjoy enough ensure entire especially
eventually everyday exact exactly excellent exist expect experience expert explain explanation eye face fair
far feel felt final find fine first focus follow form forward found four framework free full fully further
future gave get give given glad goal gone good got group hand happen happy hard hear hello help helpful hi
high hold hope huge idea identify imagine improve include increase individual inform information instead item
journey kind knew know knowledge known large later lead learn least leave less let life like likely list
little long look low made main maintain make manner maybe mean meet method modern move name natural nearly
necessary need never new next nice nobody normal nothing obvious offer ok okay old one open opinion
opportunity option order outcome part particular particularly past people perfect perhaps person personal
place please popular positive possibility possible possibly potential potentially powerful practice present
pretty probably problem process proper provide purpose put quality question quick quickly reach read reader
ready real reason reasonable receive recent recommend refer reflect reflection relate require research
response rest result right saw second see seem seen serve set share show shown similar simple small sometimes
somewhat soon sorry sort special specific specifically stand start stay step strong study success successful
suggest support sure talk task tell tend term thank third three time together told took top total toward true
try turn two type typical typically unfold unique use used useful using usual usually value want well went
whatever whenever wider wonderful word work write wrong year yes"""

# Praise, hedges and the talk of offices sound like something, and are no detail either.
_GRAND = """abound acknowledge admire agile align alignment ample awesome beacon beautiful bedrock brilliant
caveat celebrate cherish compelling cornerstone curiosity delight delightful elevate embark embrace empower
endeavor endeavour endless endorse enduring enormous enrich excellence exceptional excite extraordinary
fabulous fantastic foremost foster glorious hallmark immense impressive incredible innovative inspire
integral intrigue landmark leverage magnificent marvel marvelous mastery merit mindful mindset navigate
otherwise outstanding overlook ponder proactive prudent recap remarkable rewarding scalable seamless signify
spectacular splendid stakeholder streamline strive stunning substantial subtle superb takeaway terrific
testament thorough thrive timeless tl dr transformative tremendous unlock unpack unprecedented utmost
vibrant wisdom wise wish wonder worthy"""
_ABSTRACT_ENDINGS = ("tude", "ness", "ity", "ance", "ence", "ment", "ism")
_ABSTRACT = frozenset("act attribute cognition communication feeling quantity relation state".split())


@cache
def empty_terms() -> frozenset[str]:
    return frozenset(map(stem, _EMPTY.split()))


@cache
def general_terms() -> frozenset[str]:
    """The empty terms too."""
    return empty_terms() | frozenset(map(stem, f"{_GENERAL} {_GRAND}".split()))


def details_among(terms: list[str], subject: frozenset[str]) -> frozenset[str]:
    """Whatever the prompt is about is a detail, however general the word."""
    details = frozenset(filter(is_a_detail, terms))
    return details | subject.intersection(terms) if subject else details


@word_cache
def is_a_detail(term: str) -> bool:
    is_a_manner = term.endswith("ly") and is_mostly(term, "adverb")
    return term not in general_terms() and not is_a_manner


@word_cache
def earns_nothing(word: str) -> bool:
    """Of a word that is written in lower case, and so is no name."""
    return word.isalpha() and (lookup(word) is None or is_showy(word))


@word_cache
def is_showy(word: str) -> bool:
    """Rare, and not the name of a thing: "perspicacious" and "vicissitude", but not "chloroplast"."""
    entry = lookup(word)
    if entry is None or entry.is_only_a_name or not entry.readings or len(entry.readings[0].lemma) < 8:
        return False
    tag, lemma, _ = entry.readings[0]
    root = lookup(lemma) or entry
    if PART_OF_SPEECH[tag] in ("adjective", "adverb"):
        is_technical = lemma.endswith("ic") and root.zipf >= 3  # "tectonic"
        return root.zipf < (3.8 if len(lemma) >= 10 else 3.6) and not is_technical
    is_abstract = root.category in _ABSTRACT if root.category else lemma.endswith(_ABSTRACT_ENDINGS)
    return root.zipf < 3.3 and (PART_OF_SPEECH[tag] == "verb" or is_abstract)
