"""The mistakes that show within a few words, as rows for `agents.style.patterns`."""

from functools import cache

from agents.style.patterns import Patterns

_OWNER = "ARTICLE/PRP$"
_CLAUSE = "OPEN/@think/@believe"
_PRESENT = "VB&CLEAR!be/am/~VBD"  # not "he put", which may be past
_PLURAL_SUBJECT = f"{_CLAUSE} DT/PRP$? JJ/most* NNS&CLEAR!MEASURE/GROUP/~NN"
_SINGULAR_SUBJECT = f"{_CLAUSE} ARTICLE/PRP$/this/each JJ!few* NN!GROUP/~JJ/~NNS"
_NOUN_ENDS = "STOP/IN/TO/WP/MD/that/BE/HAVE/LINK"  # so the noun before is not the first of two
_TAKES_TO = "@want/@decide/@refuse"
_HELPER = "MD!ought"

_CONFUSED = f"""
    [their] is/are/was/were/isn't/aren't/wasn't/weren't/has/MD!~NN > there
    [their] ARTICLE/not/PRP$ ?> they're | there
    [their] going/trying to VB > they're
    [your] going/trying to VB > you're
    VERB/over/out/up/from [their] . > there
    of/for/with/on/at/about/by/into/to [there] JJ? NOUN&CLEAR!MEASURE > their
    [there/they're] own > their
    OPEN [there] JJ? NOUN&CLEAR FINITE > their
    IN!like/as/than/since/after/before/until [they're] JJ? NOUN > their
    [your] ARTICLE/not > you're
    [your] welcome/right . > you're
    [you're] own > your
    IN!like/as/than/since/after/before/until [you're] JJ? NOUN > your
    OPEN [you're] NOUN&CLEAR SINGULAR/PLURAL > your
    [its] ARTICLE/not/been/because/PRP$/too!every > it's
    OPEN/@think [its] very/so/really/always? JJ/going to/that/for/STOP > it's
    [it's] own > its
    of/on/in/with/at/by/from/into/to [it's] JJ? NOUN > its
    OPEN [it's] NOUN&CLEAR SINGULAR/PLURAL > its
    [whose] ARTICLE/going/been > who's
    COMPARED/JJR!other [then] ARTICLE/PRP$/OBJECT/CD/ever/before/usual/others/that/those/in !FINITE > than
    more/less JJ/RB [then] !STOP/FINITE > than
    rather [then] > than
    and/but/since/until/back [than] > then
    START [than] ,/SUBJECT > then
    BE/so/way/far [to] much/many/late/JJ&CLEAR!~VB/~NN STOP/to/for > too
    BE/HAVE [to] much/many > too
    @want/@need/@have/going/able/@try [too] VB&CLEAR > to
    ARTICLE/no/any JJ* [affect] on/of > effect
    ARTICLE/no/any/JJ [affects] on/of > effects
    MD/DO RB? [effect] OBJECT/PRP$/how > affect
    MD/to/DO RB? [loose] {_OWNER}/weight/money/it/them/control/interest > lose
    MD/to/i/we/they RB? [advice] OBJECT > advise
    some/PRP$/good/for/of/the [advise] STOP/IN > advice
    [weather] or not > whether
    @know/@decide/@ask/@wonder [weather] SUBJECT/to > whether
    SUBJECT MD/don't/didn't? [no] that/how/what/why/where > know
    OPEN they/we/you [where] VBG/VBN/JJ/not > were
    MD/to/DO RB? [except] ARTICLE/PRP$/OBJECT ?> accept
    MD/to/DO RB? [chose] > choose
    {_HELPER} RB? [breath] > breathe
    SUBJECT/NOUN/that/this/there [cant] VB/RB > can't
    SUBJECT/NNS/that/this/there [wont] VB/RB > won't
    OPEN [lets] VB > let's
    BE RB? [suppose] to > supposed
    [every one] FINITE > everyone
    [every body/thing] FINITE/STOP!~NN > 1+2
    [some/any thing] !of > 1+2
    [my/your/him/her/it self] STOP/IN/TO/CC > 1+2
    [them/our/your selves] > 1+2
    [with out] !of > without
    [now a days] > nowadays
    OPEN [may be] SUBJECT/there > maybe
    [can not] !only ?> cannot
    [everyday] STOP > every day
"""

_AGREEMENT = f"""
    {_CLAUSE}/,/that/and/so he/she RB? [{_PRESENT}] > SINGULAR
    {_CLAUSE} it/ANYONE RB? [{_PRESENT}] > SINGULAR
    {_CLAUSE} this [VB&CLEAR!be/~NN/~VBD] > SINGULAR
    OPEN!if/though he/she/it [were/weren't] > SINGULAR
    they/we RB? [VBZ/was/wasn't] > PLURAL
    {_CLAUSE} you RB? [VBZ/was/wasn't] > PLURAL
    {_CLAUSE}/,/that i [is/are] > am
    {_CLAUSE}/,/that i RB? [VBZ!BE] > PLURAL
    {_PLURAL_SUBJECT} RB? [VBZ&CLEAR] > PLURAL
    {_PLURAL_SUBJECT} RB? [was/wasn't] > PLURAL
    {_SINGULAR_SUBJECT} RB? [are/aren't/have/haven't/don't] > SINGULAR
    {_SINGULAR_SUBJECT} RB? [{_PRESENT}/~NN] > SINGULAR
    {_CLAUSE} NN&UNCOUNTED RB? [are/have/don't] > SINGULAR
    !of NNS&PERSON who RB? [VBZ] > PLURAL
    a/an/every JJ? NN&PERSON who RB? [{_PRESENT}] > SINGULAR
    ANYONE who RB? [{_PRESENT}] > SINGULAR
    there [is/was] so/too/also? SEVERAL!both JJ* NNS!MEASURE > PLURAL
    there [is/was] a lot of JJ* NNS > PLURAL
    there [are/were] a/an JJ!few* NN&CLEAR!GROUP/MEASURE STOP/IN!of/, > SINGULAR
    IN/VERB!@think/@say/@make/@give [this] JJ* NNS&CLEAR!GROUP/~NN/~VBZ > these
    IN [this] JJ* NNS&CLEAR!GROUP/~NN STOP/IN > these
    OPEN [this] JJ* NNS!GROUP/~NN PLURAL/MD > these
    [these/those] kind/type/sort of NN ?> this
    [much] NNS&CLEAR&COUNTED!~VBZ/~NN > many
    [many] UNCOUNTED&NN {_NOUN_ENDS} > much
    [less] people/NNS&PERSON ?> fewer
"""

_VERB_FORM = f"""
    !ARTICLE/PRP$/START/JJ/POS/IN {_HELPER} not/RB? [VBZ/VBD/VBN&CLEAR!BE/~VB] > VB
    SUBJECT/NNS {_HELPER} not/RB? [VBG&CLEAR] ?> VB | be 1
    SUBJECT {_HELPER} not/RB? [is/are/was/were] > be
    {_HELPER} [to VB] > 2
    don't/doesn't/didn't RB? [VBZ/VBD/VBN&CLEAR!BE/~VB] > VB
    DO not RB? [VBZ/VBD/VBN&CLEAR!BE/~VB] > VB
    @want/@need/@have/able/@try/order/@decide/how to [VBZ/VBD/VBN/VBG&CLEAR!BE/~VB/~JJ] !NOUN > VB
    @want/@have/able/@try/order/@decide to [VBZ/VBD/VBN/VBG&CLEAR!BE/~VB/~JJ] > VB
    HAVE RB? [VBD!~VBN/BE/DO/HAVE] > VBN
    SUBJECT/NOUN has/have/i've/we've RB? [VB&CLEAR!~VBN/~NN/BE/DO/HAVE/~JJ] > VBN
    [am/is/are agree/disagree] > 2
    i [am VB&CLEAR!~VBN/~JJ/~NN] ?> 2 | 1 2:VBG
    MD RB? [be VB&CLEAR&INTRANSITIVE!~VBN/~JJ] > 2
    MD RB? be RB? [VB&CLEAR!~VBN/~JJ/INTRANSITIVE/BE/DO/HAVE] STOP/IN/TO > VBN
    BE RB? [VB&CLEAR!~VBN/~JJ/BE/DO/HAVE] by > VBN
    BE RB? [VBD!~VBN/BE/DO/HAVE] STOP/IN > VBN
    SUBJECT/NNS BE RB? [VB&CLEAR!~VBN/~JJ/~NN/BE/DO/HAVE] ?> VBG | VBN
    of/without/by/about/for/from [VB&CLEAR!~NN/~JJ/~VBN/PLURAL/am] ARTICLE/PRP$/OBJECT > VBG
    @look forward to [VB&CLEAR] > VBG
    SUBJECT/NNS/MD/to RB? @enjoy/@avoid/@finish!VBN [to VB] > 2:VBG
    SUBJECT/NNS/MD/to RB? @make/@let!VBN me/him/us/them/you [to VB] > 2
    @make/@let me/him/us/them [VBZ&CLEAR!BE] > VB
    {_CLAUSE} SUBJECT [seen/done/gone/been] ?> VBD
"""

_PLURAL = f"""
    SEVERAL!these/those/both JJ* [NN&COUNTED&CLEAR!~JJ/MEASURE/~NNS] STOP/IN/WP/MD/PLURAL/that!, > NNS
    many/several/various JJ* [NN&COUNTED!~JJ/~VB/~NNS] {_NOUN_ENDS} > NNS
    many/several/various/two/three/these JJ* [kind/type/way/reason/time/thing/year] {_NOUN_ENDS} > NNS
    IN these/those JJ* [NN&COUNTED&CLEAR!~JJ/~NNS] {_NOUN_ENDS} > NNS
    lot/lots/number of JJ* [NN&COUNTED&CLEAR!~JJ/~NNS] {_NOUN_ENDS} > NNS
    one of the/PRP$ most? JJ/JJS* [NN&COUNTED&CLEAR!~JJ/~NNS] {_NOUN_ENDS} > NNS
    every/each/another JJ!few* [NNS&CLEAR!GROUP/~NN/~VBZ/people] {_NOUN_ENDS} > NN
    every/each [people] > person
    a/an JJ!few/~RB/~NN/great/good* [NNS&CLEAR!GROUP/~NN/people/MEASURE] STOP/IN/WP!, ?> NN
    [a/an UNCOUNTED&NN] STOP/IN/TO/that!,/of > 2
    [knowledges/informations/advices/equipments/homeworks/furnitures/evidences/feedbacks/stuffs] > NN
    many/some/most/young/old/lot [peoples] ?> people
"""

_COMPARATIVE = """
    !the/no/any/of [more JJR!COMPARED] !NOUN > 2
    [more better/worse] !NOUN > 2
    BE/@become/@get/much [more JJR!more/less] > 2
    the/PRP$ [most JJS!most/least] > 2
    BE/@become/@get/much [more good/bad/easy/big/small/fast/cheap/happy/hard/strong/high/old/young] STOP/to/for/and > 2:JJR
    the [most good/bad/easy/big/small/fast/cheap/happy/hard/strong/high] > 2:JJS
"""

_MISSING_WORD = f"""
    SUBJECT/NNS/to/DO/MD RB? {_TAKES_TO} [VB&CLEAR!~NN/~VBN/~JJ/PLURAL/am] > to 1
    BE able [VB&CLEAR] > to 1
    !a/the/PRP$/POS/JJ/NOUN/whole [lot] of > a lot
    {_CLAUSE} it/this/he/she [very/so/too] JJ !NOUN/FINITE > is 1
    {_CLAUSE} they/we [very/so/too] JJ !NOUN/FINITE > are 1
    {_HELPER} not? [able/JJ&CLEAR!~VB/~RB/~NN/likely] to/STOP/for > be 1
    is/was/@have/@become/@buy/@get/@need!VBG/VBN [very] JJ NN&COUNTED&CLEAR {_NOUN_ENDS} > a 1
    is/was/@have/@become/@buy/@get/@need!VBG/VBN [JJ&CLEAR!other/same/own/only/~NN] NN&COUNTED&CLEAR {_NOUN_ENDS} > a(n) 1
    @have/@buy/@get/@need/@own/@drive/@find!VBG/VBN [NN&COUNTED&CLEAR!~JJ/~VB/MEASURE] {_NOUN_ENDS} ?> a(n) 1 | the 1 | NNS
    IN/BE/HAVE/START/, [same] NOUN > the 1
    is/are/was/of [most] JJ&CLEAR NN > the 1
    in/around/over [world] STOP/IN/LINK > the 1
    on [other] hand > the 1
    in [future] . ?> the 1
    on/from/use/using [internet] STOP/IN > the 1
    as [result] , > a 1
"""

_PREPOSITION = """
    @depend [of/from] > on
    interested [on/about/for] !ARTICLE > in
    @discuss!VBN/VBD [about DT/PRP$/OBJECT] > 2
    @emphasize/@emphasise!VBN [on DT/PRP$/OBJECT] > 2
    [despite of] > 1
    @listen [music] > to 1
    @listen [ARTICLE/PRP$/OBJECT!every/a] > to 1
    [in] the other hand , > on
    [on] my opinion , > in
    [according to me] > in my opinion
    @focus/@concentrate!VBN/VBD/NOUN [in] DT/PRP$/one ?> on
    is/are/was/very good [in] VBG ?> at
    @explain [me/us] > to 1
    [most/many/some of] people/NNS&PERSON&CLEAR !POS > 1
    the same [than] > as
"""

_PUNCTUATION = """
    START [however] SUBJECT/DT/PRP$/there/IN/NOUN/SC/WRB!many/much/few > 1,
    START [therefore/moreover/furthermore/nevertheless/nonetheless/consequently/meanwhile/additionally] !STOP/FINITE/: > 1,
    START [firstly/secondly/thirdly/lastly/finally/unfortunately/fortunately/personally/actually/similarly/likewise] SUBJECT/DT/PRP$/there/IN/NOUN/SC/WRB > 1,
    START [first/second/third/also/besides/overall/otherwise/nowadays/thus/hence/instead] SUBJECT/there/if/when !STOP > 1,
    START [first/second/third/also/overall/otherwise/nowadays/thus/hence] ARTICLE/PRP$/NNS&CLEAR/this/some/many > 1,
    START for [example/instance] !STOP/:/of/(/-/—/– > 1,
    START in [conclusion/addition/fact/short/summary/general/contrast] SUBJECT/DT/PRP$/there/if/when/NNS > 1,
    START in my [opinion/view/experience] SUBJECT/DT/PRP$/there/if/when/NOUN > 1,
    START in this/that [case/way] SUBJECT/DT/PRP$/there/NOUN > 1,
    START on the other [hand] !STOP/of/: > 1,
    START first of [all] !STOP/: > 1,
    START as a [result] SUBJECT/DT/PRP$/there/NOUN > 1,
    START to sum [up] SUBJECT/there > 1,
    START in other [words] SUBJECT/DT/PRP$/there/if/NOUN > 1,
    [because/although ,] SUBJECT/there !@think/@say/@believe > 1
    such [as ,] NOUN > 1
"""


@cache
def grammar() -> Patterns:
    return Patterns(
        [
            ("confused-word", '"{old}" looks like a slip for {new}.', _CONFUSED),
            ("agreement", '"{old}" does not agree with its neighbours in number: write {new}.', _AGREEMENT),
            ("verb-form", '"{old}" is the wrong form of the verb here: write {new}.', _VERB_FORM),
            ("plural", '"{old}" has the wrong number here: write {new}.', _PLURAL),
            ("comparative", '"{old}" is not how this word is compared: write {new}.', _COMPARATIVE),
            ("missing-word", 'A word is missing before "{old}": write {new}.', _MISSING_WORD),
            ("preposition", 'English has {new} here, not "{old}".', _PREPOSITION),
            ("punctuation", "A comma is missing or misplaced: write {new}.", _PUNCTUATION),
        ]
    )
