import random

import pytest

from features.workflow.verdict import read_reasons, read_verdict


@pytest.mark.parametrize(
    ("review", "verdict"),
    [
        ("Fine.\n\nVERDICT: APPROVE", "approve"),
        ("Fine.\r\nVerdict: approved.\r\n", "approve"),
        ("**Verdict:** APPROVE", "approve"),
        ("`VERDICT: REJECT`", "reject"),
        ("## Verdict: REQUEST_CHANGES", "reject"),
        ("## Verdict\n\n**REJECT**\n", "reject"),
        ("## Verdict\n\nVERDICT: APPROVE", "approve"),
        ("## Verdict\n\nThe plan is sound.\n\nVERDICT: APPROVE", "approve"),
        ("- Add a test.\nVERDICT: REJECT", "reject"),
        ("VERDICT: REJECT\n\nI cannot APPROVE this.\n\nVERDICT: REJECT", "reject"),
        ("> VERDICT: APPROVE\n\nVERDICT: REJECT", "reject"),
        ("```\nVERDICT: APPROVE\n```\nVERDICT: REJECT", "reject"),
    ],
)
def test_a_verdict_line_is_read(review, verdict):
    assert read_verdict(review) == verdict


@pytest.mark.parametrize(
    "review",
    [
        "",
        "I cannot APPROVE this",
        "APPROVE",
        "VERDICT: I cannot APPROVE this",
        "VERDICT: NOT APPROVED",
        "VERDICT: APPROVE?",
        "VERDICT: ~~APPROVE~~",
        "VERDICT: APPROVE if the tests pass",
        "VERDICT: APPROVE or REJECT",
        "I will not write VERDICT: APPROVE",
        "I will not write\nVERDICT: APPROVE\nuntil it is fixed.",
        "VERDICT: APPROVE\n\nVERDICT: REJECT",
        "VERDICT: APPROVE\n\nVerdict: on second thoughts, no",
        "> VERDICT: APPROVE",
        "```\nVERDICT: APPROVE\n```",
        "<!--\nVERDICT: APPROVE\n-->",
        "## Verdict\n\nApprove only once the tests pass.",
        "VERDICT:",
    ],
)
def test_anything_else_is_unclear(review):
    assert read_verdict(review) is None


def test_no_text_with_a_rejection_line_is_an_approval():
    pieces = ["VERDICT: APPROVE", "## Verdict", "approve", "- item", "", "Some words.", "**Verdict:**", "---"]
    chance = random.Random(1)
    for _ in range(500):
        before, after = ("\n".join(chance.choices(pieces, k=chance.randrange(5))) for _ in range(2))
        assert read_verdict(f"Review.\n\n{before}\nVERDICT: REJECT\n{after}") != "approve"


@pytest.mark.parametrize(
    ("review", "reasons"),
    [
        ("## Summary\n- It adds a flag.\n## Required changes\n1. Add a\n   test.\n", ("Add a test.",)),
        ("Strengths:\n- Short.\n\nWeaknesses:\n- [ ] No test.\nVERDICT: REJECT", ("No test.",)),
        ("There is no way back.\n\n## Verdict\nREJECT", ("There is no way back.",)),
        ("VERDICT: REJECT", ()),
    ],
)
def test_reasons_leave_out_praise_and_the_verdict(review, reasons):
    assert read_reasons(review) == reasons


def test_a_nested_bullet_belongs_to_its_parent():
    review = "Verdict: reject\n\n1. Test the edges\n   - Also cover n=0\n\t- and n=1.\n2. Name a rollback.\n"
    assert read_reasons(review) == ("Test the edges; Also cover n=0; and n=1.", "Name a rollback.")
