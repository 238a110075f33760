import pytest

from agents.style.issues import find_style_issues
from agents.style.phrases import phrase_book
from self_improve import CriticAgent, LoopController
from utils.text.document import Document
from utils.text.edits import apply_edits

# What stands in ⟦old|new⟧ changes, and nothing else does.
MENDED = [
    "We left early ⟦due to the fact that|because⟧ the road was icy.",
    "⟦Due to the fact that|Because⟧ it rained, we stayed in.",
    "We whispered ⟦in order not to|so as not to⟧ wake her.",
    "We keep bees ⟦in order to|to⟧ make honey.",
    "She put the lid on ⟦in order to|to⟧ trap the heat.",
    "Crews ⟦made use of|used⟧ ropes ⟦prior to|before⟧ the climb.",
    "The pump ⟦has the ability to|can⟧ run dry.",
    "⟦It is important to note that t|T⟧he tide turns at six.",
    "⟦Basically, |⟧iPhones hold their price.",
    "⟦Basically, a|An⟧ extra hour helps.",
    "Tom packed ⟦a|an⟧ apple in a brown paper bag.",
    'She said, "Go." ⟦In order to|To⟧ leave, we ran.',
    "It is a gorge which ⟦was was|was⟧ cut by all ⟦of of|of⟧ this water.",
    "The tide ⟦is is|is⟧ out, and it ⟦is is|is⟧ late.",
    "We are ⟦gonna|going to⟧ win⟦ lol|⟧.",
    "Sorry, ⟦i|I⟧ ⟦dont|don't⟧ have the book.",
    "It’s late and we ⟦dont|don’t⟧ mind.",
    "It is used ⟦for the purpose of|for⟧ drying hops ⟦during the course of|during⟧ the autumn.",
    "Sadly ⟦we cant|we can't⟧ stay, as is our wont.",
    "You ⟦should of|should have⟧ called.",
    "# How To ⟦Utilize|Use⟧ A Loom",
    "## Steps ⟦In Order To|To⟧ Begin Weaving",
    "## Tips to ⟦Utilize|Use⟧ Spare Wool",
    "DO NOT ⟦UTILIZE|USE⟧ THE LIFT.",
    "- ⟦Utilize|Use⟧ the ramp.\n- **⟦Utilize|Use⟧** the rail.",
    "We ⟦utilize|use⟧ Utilize Labs kits. Utilize Labs ships fast.",
    "The seeds were dried⟦ in order\nto|\nto⟧ stop mould.",
    "She closed⟦ the\r\nthe|\r\nthe⟧ shop.",
    "⟦The the|The⟧ cat went ⟦to to|to⟧ the door ⟦and and|and⟧ sat ⟦in in|in⟧ the sun.",
    "He is ⟦a|an⟧ honest man with ⟦an|a⟧ European car, ⟦a|an⟧ MRI scan and ⟦a|an⟧ 8-hour shift.",
    "⟦A|An⟧ owl met ⟦an|a⟧ unicorn in ⟦a|an⟧ unusual barn.",
    'Cut a 12" board ⟦in order to|to⟧ fit the 6" gap.',
    "It is 5' wide ⟦in order to|to⟧ clear the 4' post.",
    "'Tis wise to ⟦utilize|use⟧ the farmers' market.",
    "Pay $5 ⟦in order to|to⟧ enter and $10 to stay, where $x = a a$ holds.",
    "Pay $5 ⟦in order to|to⟧ find ($x$).",
    "$$a a$$ is set ⟦in order to|to⟧ scale.",
    "\\begin{align}\n\\begin{cases}a\\end{cases}\nutilize\n\\end{align}\n\nWe ⟦utilize|use⟧ it.",
    "We ⟦utilize|use⟧ \\(a\nin order to b\\) and \\[ the the \\] here.",
    "See [utilize tips] or [it][utilize it] ⟦in order to|to⟧ go.\n\n[utilize tips]: /a\n[utilize it]: /b",
    'We ⟦utilize|use⟧ [it][x].\n[x]: /a "in order to learn"',
    "[![in order to see](a.png)](docs/utilize 'in order to go') We ⟦utilize|use⟧ it.",
    "~~~\nin order to\n```\n\nutilize\n~~~\n\nWe ⟦utilize|use⟧ it.",
    "````md\n```\nutilize\n```\nin order to go\n````\nWe ⟦utilize|use⟧ it.",
    "```\n    ```\nwe utilize it\n```\nWe ⟦utilize|use⟧ it.",
    "We ⟦utilize|use⟧ this:\n\n    Utilize the flaps in order to climb\n",
    "Type ``a ` utilize`` or ```we utilize``` ⟦in order to|to⟧ start.",
    '<p title="a > b in order to win">We ⟦utilize|use⟧ it.</p>',
    "<img\n  alt='we utilize it'> We ⟦utilize|use⟧ it.",
    "<!-- we utilize it --> We ⟦utilize|use⟧ it.",
    "We ⟦utilize|use⟧ it. <!-- we utilize\n\nit in order to win --> Yes.",
    '<code class="x">we utilize it</code> runs ⟦in order to|to⟧ help <kbd>the the</kbd>.',
    "<div><pre>\nwe utilize it\n\nin order to win\n</pre></div>\n\nWe ⟦utilize|use⟧ it.",
    "> We utilize buses\nin order to save.\n\nThey ⟦utilize|use⟧ trams.\n\n- > We utilize it.",
    "He said, 'We don't utilize it,' ⟦in order to|to⟧ calm us.",
    "She said, “We utilize buses.\n\n“We utilize trams.” They ⟦utilize|use⟧ neither.",
    '+++\ntitle = "x"\nutilize = true\n+++\nWe ⟦utilize|use⟧ it.',
    "---\nnote: |\n  ---\n  we utilize it\n---\nWe ⟦utilize|use⟧ it.",
    "Tool | Use\n--- | ---\nrake | in order to level\n\nWe ⟦utilize|use⟧ it.",
    "We ⟦utilize|use⟧ oil.\r\nIt is old.\n\nThey ⟦utilize|use⟧ gas.\rIt is new.\r\n",
    "We ⟦utilize|use⟧ {{ utilize }} and [[we utilize it]].",
]
LEFT_ALONE = [
    "Put the books in order to the left.",
    "Keep your papers in order to avoid fines.",
    "These are the tools we have in order to win.",
    "An apology is in order to calm things down.",
    "What kind of animal is it? It was just, and I literally ran.",
    "She read In Order to Live twice. We hired Utilize last year.",
    "Call pool.utilize, utilize(), --utilize, utilize_all or docs/utilize.",
    "The under-utilized hall has a built-in order to follow.",
    "A large number of the pupils left. There is a large number of pupils.",
    "In the event that followed, he fell.",
    "It should be noted that it rained and that we were late.",
    "It has the ability to read and to write.",
    "Log in in the morning. Turn it on on Monday. What it is is a trap.",
    "That is the shop I went to to buy milk. We saw Bora Bora. It was very very good.",
    "Option a is best, so let a equal 2 and add a and b. Vitamin A intake is low.",
    "It was an historic day for a herb, an SQL query, an mp3, a URL, a unit and an heir.",
    "Add salt an pepper. An Nguyen agreed.",
    "The sum runs where i can be any index, and i is even.",
    "You could of course walk.",
    "Basically, tidy-photos sorts files.",
    "It is the seat I paid for for years, and a pen to write with with ease.",
    "The word utilize is long.",
    "We met there. Luego vamos a otra tienda para ver a Elena con ella.",
    "See [below](#how-to-utilize-wool).\n\n## How to utilize wool",
    "The menu makes use of the app easier. They made use of force illegal.",
    "Do not drink during the course of antibiotics. We met to advance planning reform.",
    "He left for the purpose of buying milk. Read the value at the present time step.",
    "The chip has the ability to not fail.",
    "Like, subscribe and share. To be honest, kind and fair is our goal.",
    "The lab used THX sound and PLS regression.",
]


def side(marked, number):
    pieces = marked.replace("⟧", "⟦").split("⟦")
    return "".join(piece.split("|")[number] if place % 2 else piece for place, piece in enumerate(pieces))


@pytest.mark.parametrize("marked", MENDED)
def test_a_issue_is_mended_and_its_surroundings_are_kept(marked):
    text = side(marked, 0)
    assert apply_edits(text, find_style_issues(Document(text))) == side(marked, 1)


@pytest.mark.parametrize("marked", [marked for marked in MENDED if "utilize|" in marked or "to|" in marked])
def test_the_loop_keeps_the_mended_text(marked):
    assert LoopController(quality_threshold=10).run(draft=side(marked, 0)).final_response == side(marked, 1)


@pytest.mark.parametrize("text", LEFT_ALONE)
def test_a_phrase_that_only_looks_like_a_issue_is_left(text):
    assert find_style_issues(Document(text)) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("For a large number of processes, you need much memory.", "a large number of"),
        ("Only in towns do a small number of shops stay open.", "a small number of"),
        ("I think is is a good idea.", "is is"),
        ("In that case is is advisable to wait.", "is is"),
        ("It it raining in the hills.", "It it"),
    ],
)
def test_a_phrase_with_two_readings_is_reported_and_left(text, found):
    assert found in [text[each.start : each.end] for each in CriticAgent().evaluate(text).findings]
    assert LoopController(quality_threshold=10).run(draft=text).final_response == text


def test_a_reason_quotes_the_issue_and_its_remedy():
    (issue,) = find_style_issues(Document("We utilize wool."))
    assert (issue.rule, issue.reason) == ("wordy", '"utilize" is wordy: "use" says the same.')


def test_no_replacement_is_itself_a_issue():
    replacements = {phrase.replacement for phrases in phrase_book().values() for phrase in phrases}
    assert len(replacements) > 100
    in_a_sentence = {new: Document(f"They said {new} twice.") for new in replacements - {"a", "an"}}
    assert [new for new, document in in_a_sentence.items() if find_style_issues(document)] == []
