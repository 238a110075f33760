"""A run in words, for the `self_improve` logger and for `verbose=True`.

INFO records hold figures and names. Only DEBUG records hold what a person or a model wrote.
"""

import logging
import os
import sys
from collections.abc import Iterable, Iterator
from logging import DEBUG, INFO

from core.events import Drafted, Event, Scored, Started, Stopped, Working
from utils.call_log import Call
from utils.logger import Console

logger = logging.getLogger("self_improve")


def logged(events: Iterable[Event], verbose: bool = False) -> Iterator[Event]:
    """Pass the events on. Each record's `run_id` tells runs apart that go on at once."""
    run_id, calls_told = os.urandom(4).hex(), 0
    for event in events:
        if isinstance(event, Started):
            calls = event.result.task.call_log.calls
        if verbose or logger.isEnabledFor(INFO):
            new_calls = calls[calls_told:]
            calls_told += len(new_calls)
            for level, message in (*map(_call_record, new_calls), *_records(event)):
                logger.log(level, message, extra={"run_id": run_id})
                if verbose:
                    Console(sys.stderr).text(message, indent=0 if level == INFO else 2)
        yield event


def _records(event: Event) -> Iterator[tuple[int, str]]:
    match event:
        case Started(result):
            yield INFO, f"Started in {result.mode} mode"
            if result.task.prompt:
                yield DEBUG, f"Prompt: {result.task.prompt}"
        case Working(agent, iteration):
            yield INFO, f"Round {iteration}: the {agent} is at work"
        case Drafted(draft):
            yield DEBUG, f"Draft: {draft.text}"
        case Scored(attempt):
            score = f"{attempt.critique.overall_score:.2f}/10" if attempt.reviewed else "not scored"
            yield INFO, f"Round {attempt.iteration}: {score}, {'kept' if attempt.accepted else 'rejected'}"
            reasons = attempt.critique.weaknesses if attempt.accepted else [attempt.rejection]
            yield from ((DEBUG, f"Critique: {reason}") for reason in reasons)
        case Stopped(result):
            yield INFO, f"Stopped: {result.stop_reason}"


def _call_record(call: Call) -> tuple[int, str]:
    tokens = f"{call.input_tokens} tokens in, {call.output_tokens} out"
    outcome = ", failed" if call.error else ""
    return INFO, f"The {call.role} called {call.model}: {tokens}, {call.seconds:.1f} s{outcome}"
