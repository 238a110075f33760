"""`arun`, `astream` and `acall`, async models and checks, and what cancelling stops."""

import asyncio
import gc
import json
import threading
from contextvars import ContextVar
from pathlib import Path

import pytest

from self_improve import (
    Budget,
    Companion,
    CriticAgent,
    ImproverAgent,
    InputError,
    LoopController,
    ProviderError,
    Researcher,
    Scored,
    Stopped,
)
from tests.support.critic_model import three_agents
from tests.support.scripted import as_text

PATIENCE = 20  # seconds, and only a failing test waits that long
DRAFTS = [f"Tides rise {n} times, since the Moon pulls on sea number {n}." for n in range(9)]


class Model:
    """Holds its call number `hold`, and all later ones, until it is released."""

    def __init__(self, hold=None, at_once=1):
        self.answer = three_agents(DRAFTS, range(2, 11))
        self.calls, self.hold = 0, hold
        self.all_there = threading.Barrier(at_once)
        self.held, self.released = threading.Event(), threading.Event()

    def complete(self, request, on_text):
        self.calls += 1
        if self.hold and self.calls >= self.hold:
            self.all_there.wait(PATIENCE)
            self.held.set()
            self.released.wait(PATIENCE)
        return as_text(self.answer(request))


class AsyncModel(Model):
    def __init__(self):
        super().__init__()
        self.event_loops = set()

    async def complete(self, request, on_text):
        self.event_loops.add(asyncio.get_running_loop())
        await asyncio.sleep(0)
        return super().complete(request, on_text)


def cancel_when_held(start, model):
    """Returns once every thread that the run started has ended."""
    before = set(threading.enumerate())

    async def main():
        task = asyncio.ensure_future(start())
        assert await asyncio.to_thread(model.held.wait, PATIENCE)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(main())
    threads = set(threading.enumerate()) - before
    model.released.set()
    for thread in threads:
        thread.join(PATIENCE)
        assert not thread.is_alive()


async def drain(events):
    return [event async for event in events]


@pytest.mark.parametrize("kind", [LoopController, Researcher])
def test_the_async_forms_give_what_the_plain_ones_give(kind):
    runner, prompt = kind(), "What is gravity?"
    plain, events = list(runner.stream(prompt)), asyncio.run(drain(runner.astream(prompt)))
    assert list(map(type, events)) == list(map(type, plain))
    answers = {
        r.final_response for r in (plain[-1].result, events[-1].result, asyncio.run(runner.arun(prompt)))
    }
    assert len(answers) == 1 and "ravity" in answers.pop()


@pytest.mark.parametrize("hold", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "start",
    [
        lambda model: LoopController("api", model=model).arun("Why tides?"),
        lambda model: LoopController("api", model=model).arun("Why tides?", budget=Budget(timeout=60)),
        lambda model: drain(LoopController("api", model=model).astream("Why tides?")),
        lambda model: Companion(model=model).acall("Why tides?"),
    ],
    ids=["arun", "with a time limit", "astream", "acall"],
)
def test_no_call_goes_out_after_cancelling(start, hold):
    whole, model = Model(), Model(hold)
    asyncio.run(start(whole))
    cancel_when_held(lambda: start(model), model)
    assert model.calls == hold < whole.calls


def test_cancelling_stops_the_calls_of_parallel_candidates_and_of_research():
    model = Model(hold=1, at_once=3)
    improver = ImproverAgent("api", model=model, candidates=3)
    loop = LoopController(quality_threshold=10, improver=improver)
    cancel_when_held(lambda: loop.arun(draft="Stuff is nice."), model)
    assert model.calls == 3

    model = Model(hold=1)
    model.answer = lambda request: "no JSON, so it would be asked again"
    cancel_when_held(lambda: Researcher("api", model=model).arun("Which came first, C or Java?"), model)
    assert model.calls == 1


def test_a_cancelled_run_is_kept_as_interrupted_and_stops_reading_its_reply():
    class Streaming(Model):
        sent = 0

        def complete(self, request, on_text):
            text = super().complete(request, on_text)
            for letter in text if self.held.is_set() else ():
                self.sent += 1
                on_text(letter)
            return text

    model = Streaming(hold=4)
    cancel_when_held(lambda: LoopController("api", model=model, output_dir="out").arun("Why tides?"), model)
    history = json.loads(Path("out/history.json").read_text("utf-8"))
    assert (history["session_metadata"]["stop_reason"], history["final_response"]) == (
        "interrupted",
        DRAFTS[0],
    )
    assert model.sent == 1


def test_cancelling_reaches_into_an_async_model_and_leaves_other_runs_alone():
    async def main():
        started, cancelled = asyncio.Event(), asyncio.Event()

        class Stuck(AsyncModel):
            async def complete(self, request, on_text):
                if "Wait" not in request.prompt:
                    await cancelled.wait()
                    return await super().complete(request, on_text)
                started.set()
                try:
                    await asyncio.sleep(PATIENCE * 2)
                finally:
                    cancelled.set()

        loop, budget = LoopController("api", model=Stuck()), Budget(max_calls=99)
        stuck, other = (asyncio.ensure_future(loop.arun(p, budget=budget)) for p in ("Wait", "Why tides?"))
        await started.wait()
        stuck.cancel()
        return await asyncio.wait_for(other, PATIENCE)

    assert asyncio.run(main()).stop_reason == "max_iterations"


def test_leaving_a_stream_stops_its_run():
    async def main():
        async for event in LoopController("api", model=model).astream("Why tides?"):
            if isinstance(event, Scored):
                break
        await asyncio.sleep(0.1)

    model, first_round = Model(), Model()
    asyncio.run(main())
    LoopController("api", 0, model=first_round).run("Why tides?")
    assert model.calls == first_round.calls


def test_an_async_model_and_check_run_on_the_callers_event_loop_and_see_its_context():
    user, model, seen = ContextVar("user"), AsyncModel(), set()

    async def names_the_sun(text):
        seen.add((asyncio.get_running_loop(), user.get()))
        return "Sun" in text or "Name the Sun."

    async def main():
        user.set("ada")
        companion = Companion(model=model, checks=[names_the_sun], iterations=1)
        await companion.acall("Why tides?")
        return companion.last_result, asyncio.get_running_loop()

    result, event_loop = asyncio.run(main())
    assert [check.reason for check in result.best.critique.failed_checks] == ["Name the Sun."]
    assert (model.event_loops, seen) == ({event_loop}, {(event_loop, "ada")})


def test_plain_run_takes_an_async_model_too_even_inside_an_event_loop():
    async def in_a_notebook():
        return loop.run("Why tides?")

    model = AsyncModel()
    loop = LoopController("api", 0, model=model)
    assert [loop.run("Why tides?").final_response, asyncio.run(in_a_notebook()).final_response] == DRAFTS[:2]
    assert len(model.event_loops) == 1


def test_errors_come_through_as_they_do_without_async():
    class Broken:
        async def complete(self, request, on_text):
            raise OSError("no route")

    async def not_json(text):
        json.loads(text)

    async def main():
        with pytest.raises(ProviderError, match="no route"):
            async for event in LoopController("api", model=Broken()).astream("Why tides?"):
                events.append(event)

    events = []
    asyncio.run(main())
    assert isinstance(events[-1], Stopped) and events[-1].result.stop_reason == "error"
    assert "JSONDecodeError" in CriticAgent(checks=[not_json]).evaluate("Tides turn.").checks[0].reason


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_an_async_check_that_would_wait_for_itself_is_refused():
    async def inner(text):
        return True

    async def outer(text):
        return CriticAgent(checks=[inner]).evaluate(text).checks[0].passed

    with pytest.raises(InputError, match="arun"):
        CriticAgent(checks=[outer]).evaluate("Tides turn.")
    gc.collect()
