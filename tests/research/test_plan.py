import random

from features.research.plan import MOST_STEPS, Step, references, repaired


def test_a_step_moves_after_those_it_needs_and_its_references_follow():
    plan = repaired([Step(1, "When was #2 built?"), Step(2, "Which mill?")])
    assert plan.steps == [Step(1, "Which mill?"), Step(2, "When was #1 built?", (1,))] and not plan.repairs


def test_a_cycle_is_cut_inside_the_cycle():
    plan = repaired([Step(1, "a", (2,)), Step(2, "b", (3,)), Step(3, "c", (2,))])
    assert plan.steps == [Step(1, "b"), Step(2, "a", (1,)), Step(3, "c", (1,))]
    assert len(plan.repairs) == 1 and "cycle" in plan.repairs[0]


def test_any_plan_is_repaired_into_one_that_can_run():
    generator = random.Random(0)
    for _ in range(500):
        size = generator.randint(1, 14)
        proposed = [
            Step(
                n,
                f"q{n} #{generator.randint(0, 30)}",
                tuple(generator.sample(range(-1, 16), generator.randint(0, 3))),
            )
            for n in range(1, size + 1)
        ]
        plan = repaired(proposed)
        assert [step.number for step in plan.steps] == list(range(1, min(size, MOST_STEPS) + 1))
        assert all(0 < need < step.number for step in plan.steps for need in step.needs)
        assert all(n in step.needs for step in plan.steps for n in references(step.question))
        assert size <= MOST_STEPS or "were kept" in plan.repairs[-1]
