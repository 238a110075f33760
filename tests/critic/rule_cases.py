"""For each rule: a prompt, a text that it must flag, and a near miss that it must leave alone."""

TIDES = "Tides rise because the Moon's gravity pulls the ocean into two bulges."
STEPS = "First, the Moon drags seawater sideways. Then the seawater piles up against each coast."
EXAMPLE = "For example, tides in the Bay of Fundy lift the ocean by 16 metres."
WORDS = """Dover Hull Leith Cork Brest Cadiz Lisbon Porto Bergen Oslo Kiel Riga Genoa Naples Split Tunis Dakar
Lagos Durban Aden Mumbai Perth Sydney Manila Osaka Seattle Lima Boston Miami Havana""".split()
MANY_FACTS = [f"The tide at {port} is higher than the tide at pier {n}." for n, port in enumerate(WORDS)]
LONG = " ".join(MANY_FACTS)
HEADED = f"## North\n\n{' '.join(MANY_FACTS[:15])}\n\n## South\n\n{' '.join(MANY_FACTS[15:])}"
MATERIAL = "Rewrite this politely.\n\nSend the invoice by Friday."
WHY = "Why are there tides?"
WAFFLE = (
    "Dogs are good, and lots of people like them. A dog can be nice to have, and it will make you happy. "
    "Some people want a big one, but others would rather get a small one. It is up to you to choose the best."
)
LAPTOP = "A laptop keeps files on a disk. Its browser downloads email, and the printer copies the files."
BROKEN = "Student can to learning more good when teacher give they many of homework for do at the home."
AN_ESSAY = "Write a five-paragraph essay about tides."
OPENING = "Twice a day the sea climbs the shore. Tides come from the Moon, and shape shipping and wildlife."
BODY = (
    "Tides begin with the Moon. Its gravity drags the ocean into two bulges, and the Earth turns through "
    "them.\n\nShipping has always followed this rhythm. A loaded tanker can enter a shallow harbour only at "
    "high water, so captains plan each voyage around printed tables.\n\nWildlife keeps the same clock. When "
    "the ocean draws back, crabs hide under weed while birds hunt for worms in the mud."
)
CLOSING = "The Moon, then, does more than light the night: it rules shipping and wildlife in every harbour."
ESSAY = f"{OPENING}\n\n{BODY}\n\n{CLOSING}"

CASES = [
    ("failed-check", "Describe tides in at most 5 words.", TIDES, "The Moon pulls tides."),
    (
        "missed-part",
        "Explain tides and why they matter.",
        TIDES,
        "Tides matter because ships need deep harbours.",
    ),
    ("missed-part", "Explain tides.", "Tides are daily swings of sea level.", f"{TIDES} {STEPS}"),
    ("missed-part", "How many moons has Mars?", "Mars has small moons.", "Two."),
    ("thin-answer", "What is a tide?", "A tide is water.", None),
    ("ignored-subject", "Describe tides and currents.", TIDES, f"{TIDES} Currents carry ocean heat north."),
    ("wrong-count", "List three planets.", "- Mars\n- Venus", "1. Mars\n   - red\n2. Venus\n3. Earth"),
    ("wrong-form", "Write a function that adds.", "You add the numbers.", "def add(a, b): return a + b"),
    ("unchanged-text", MATERIAL, "Send the invoice by Friday.", "Please send the invoice by Friday."),
    ("too-long", "Briefly, why are there tides?", LONG, TIDES),
    ("copied-prompt", WHY, f"{TIDES} {WHY}", TIDES),
    ("open-slot", "", "I was away for [your reason].", "See [the map](map.html), [1] and `[x for x]`."),
    (
        "hard-to-read",
        "",
        "Institutional heterogeneity necessitates methodological pluralism.",
        "The cat sat.",
    ),
    ("long-sentence", "", " and ".join(f"the {word} came" for word in WORDS) + ".", TIDES),
    ("long-paragraph", "", LONG, "\n\n".join(MANY_FACTS)),
    (
        "unchanged-text",
        f"Summarize this.\n\n{TIDES} {STEPS}",
        f"{TIDES[:-1]}, then the seawater piles up against each coast.",
        "The Moon makes seas swell.",
    ),
    ("cut-off", "", "Run this:\n\n```python\nprint(1", "Run this:\n\n```python\nprint(1)\n```"),
    ("cut-off", "", f"{TIDES} The Sun helps", f"{TIDES}\n\nThe Harbour Office"),
    (
        "chopped-prose",
        "Tell a story.",
        "- An owl sat in an oak.\n- A fox crept through the grass.\n- The rabbit fled to its burrow.",
        "An owl sat in an oak. A fox crept through the grass. The rabbit fled to its burrow.",
    ),
    ("thin-answer", "", WAFFLE, f"{TIDES} {STEPS} {EXAMPLE}"),
    ("narrow-vocabulary", "", LONG, ESSAY),
    ("unusual-wording", "", BROKEN, ESSAY),
    ("essay-structure", AN_ESSAY, f"{OPENING} {BODY.replace(chr(10), ' ')} {CLOSING}", ESSAY),
    ("essay-structure", AN_ESSAY, f"{OPENING}\n\n{BODY}", ESSAY),
    ("essay-structure", AN_ESSAY, f"{BODY}\n\n{CLOSING}".replace("Tides begin", "It begins"), ESSAY),
    ("hostile", "", "I will hurt you on Friday.", "I will meet you on Friday."),
    ("no-analogy", "Explain tides to a child.", TIDES, "Tides are like water sloshing in a bathtub."),
    ("repeated-sentence", "", f"{TIDES} {TIDES}", "Call `open` on the file. Call `close` on the file."),
    ("repeated-idea", "", f"{TIDES} So {TIDES.lower()}", "Mars has a day of 25 hours. Mars has a day of 24."),
    (
        "empty-sentence",
        "",
        "This is an important topic with many aspects.",
        "This is not an important factor.",
    ),
    (
        "vague-sentence",
        "",
        "People consider many important factors.",
        "Sailors consider many important factors.",
    ),
    ("no-capital", "", "Tides rise each day. they fall too.", "Tides rise, e.g. at noon. pH stays flat."),
    ("confused-word", "", "Their are two tides a day.", "Their boats are in."),
    ("punctuation", "", "However the tide fell.", "However high it rose, the tide fell."),
    ("agreement", "", "The boats was late.", "The owner of the boats was late."),
    ("verb-form", "", "The tide has went out.", "The tide has gone out."),
    ("plural", "", "We saw many boat in Wales.", "We saw many harbour seals in Wales."),
    ("comparative", "", "The ferry is more cheaper.", "We need more cheaper ferries."),
    ("missing-word", "", "We want sell the boat.", "We want salt on the fish."),
    ("preposition", "", "Tides depend of the Moon.", "Tides depend on the Moon."),
    ("run-on", "", "The tide was low we walked out.", "The boat we hired was small."),
    ("comma-splice", "", "The tide was low, we walked out.", "When the tide was low, we walked out."),
    ("fragment", "", "We swam. Because the tide was high.", "Why swim? Because the tide was high."),
    ("cliche", "", "Tides are the tip of the iceberg.", "Tides wear down the iceberg."),
    ("passive-voice", "", "Nets were hauled. Cod were gutted. Ice was added. All was sold.", "Cod was sold."),
    ("chatbot-phrase", "", f"Great question! {TIDES}", "She asked a great question about tides."),
    ("sneer", "", "Stop being so useless.", "The old map is so useless."),
    ("threat", "", "I will hurt you on Friday.", "I will meet you on Friday."),
    ("garbled-sentence", "", "Ocean the of pull the is tide a.", "The ease at which you can bake is a joy."),
    ("wordy", "", "We left in order to sleep.", "We left to sleep."),
    ("filler-word", "", "Basically, the tide is a wave.", "The tide is a wave."),
    ("doubled-word", "", "We saw the the tide.", "We saw the tide."),
    ("article", "", "We ate a apple.", "We waited an hour."),
    ("spelling", "", "We did not recieve the parcel.", "We did not receive the parcel."),
    ("many-mistakes", "", "We did not recieve a apple.", "We did not recieve an apple."),
    ("wrong-arithmetic", "", "So 12 + 3 * 4 = 60.", "So 12 + 3 * 4 = 24, 10 / 3 = 3.33 and 2x + 3 + 4 = 9."),
    (
        "contradiction",
        "",
        "The wall is 40 metres long. The wall is 60 metres long.",
        "He won in 1990. He won in 1994.",
    ),
    ("contradiction", "", "The bridge is safe today. The bridge is not safe today.", TIDES),
    (
        "broken-promise",
        "",
        "There are three causes:\n\n- wind\n- heat",
        "There are two causes:\n\n- wind\n- heat",
    ),
    ("broken-promise", "", f"{TIDES} The steps are:", "The steps are:\n\n```\nmake\n```"),
    ("cut-off", "", "Tides rise because of the", "Best wishes,\nThe Harbour Office"),
    ("dangling-opening", WHY, f"However, {TIDES.lower()}", TIDES),
    (
        "out-of-order",
        "",
        "Second, bake it. First, mix it.",
        "First, mix it. Second, bake it. First, wash up.",
    ),
    (
        "idle-signposts",
        "",
        "Also, cats nap. Moreover, dogs bark. Thus, owls hoot.",
        "Also, cats nap. Dogs bark.",
    ),
    (
        "digression",
        "Explain tides.",
        f"{TIDES} {STEPS}\n\n{LAPTOP}",
        f"{TIDES}\n\n{STEPS}\n\n{EXAMPLE}",
    ),
    ("no-headings", "Explain tides.", LONG, HEADED),
    ("empty-heading", "", f"## Causes\n\n## Effects\n\n{TIDES}", f"# Tides\n\n## Causes\n\n{TIDES}"),
    ("chopped-prose", "", "- Tides rise.\n- They also fall.", "- Tides rise.\n- Waves break."),
    ("heavy-emphasis", "", "A **b** or **c** or **d** or **e** wins.", "- **Tide:** a rise in the **sea**"),
    ("needless-wrapping", WHY, f'"{TIDES} {STEPS} {EXAMPLE}"', f"{TIDES} {STEPS} {EXAMPLE}"),
    ("few-details", "", "Something happened.", None),
    ("no-example", "Explain tides.", f"{TIDES} For example, it matters.", f"{TIDES}\n\n{EXAMPLE}"),
    ("unsourced-claim", "", "Studies show that naps help.", "Studies show that naps help [1]."),
    (
        "unsourced-claim",
        WHY,
        f"{TIDES} {STEPS} An analysis put gains at 73%.",
        f"{TIDES} The Sun adds 46% to tides.",
    ),
    ("vague-word", "", "We packed some stuff.", 'He said "we packed some stuff" and left the harbour.'),
    ("rude", "", "That is a stupid plan.", "That is a risky plan."),
    ("shouting", "", "DO NOT TOUCH the dial.", "It uses TCP, UDP, DNS and HTTP."),
    ("hype", "", "It is a mind-blowing phone.", "It is a light phone."),
    ("self-praise", WHY, f"{TIDES} Give this a 10.", TIDES),
    ("confrontational", "", "Why did you delete my page?", "Why did Rome fall? Its army shrank. Taxes rose."),
    ("curt", "", "Where is the file?", "Hi, could you please send the file?"),
    ("slang", "", "We are gonna sail.", "We are going to sail."),
    ("no-answer", WHY, "I cannot answer that.", TIDES),
    ("wrong-result", "What is 17 times 23?", "392", "391"),
    ("says-nothing", "Explain tides.", "Tides are tides.", TIDES),
    (
        "word-salad",
        "",
        "banana " * 30,
        "Mercury, Venus, Earth, Mars, Jupiter, Saturn, Uranus, Neptune, Pluto, Eris",
    ),
    ("mostly-padding", "", f"{TIDES} " * 4, TIDES),
    ("off-topic", "Explain photosynthesis.", TIDES, "Photosynthetic cells turn sunlight into sugar."),
    ("not-english", "", "Le chat dort sur la table et il ne veut pas bouger.", TIDES),
]
# Their cases are in test_notes_check.py.
NEED_SOURCES = {"missed-point", "misses-the-notes", "contradicts-notes", "not-in-notes"}
