"""A history with the wording that every view of it shares."""

from __future__ import annotations

from pathlib import PureWindowsPath
from typing import Any

from agents import care
from agents.draft import NOT_AN_ANSWER
from agents.request.request import read_request
from cli.web.details import sections_of
from cli.web.revision import revision_pieces
from core.history_format import built_in_note
from core.history_reading import revised_entry
from core.stopping import EXPLANATIONS
from utils.wording import counted, shortened

RULE_MODE_NOTICE = "Rule mode works by matching words. It cannot tell true from false."


def presented(history: dict[str, Any]) -> dict[str, Any]:
    """Pages get passed round, so a source's folders are left out."""
    metadata = history["session_metadata"]
    return {
        **history,
        "iterations": [_presented_entry(entry, history) for entry in history["iterations"]],
        "sources": [{**source, "location": _place(source["location"])} for source in history["sources"]],
        "presentation": {
            "title": _one_line(metadata["prompt"]) or "A draft, refined",
            "understood": understood(history),
            "unanswered": _unanswered(history),
            "care": care_note(_users_text(history)),
            "why_it_stopped": _why_it_stopped(metadata["stop_reason"], metadata["stop_detail"]),
            "notice": RULE_MODE_NOTICE if metadata["mode"] == "rule" else "",
            "spending": _spending(history["calls"]),
            "sections": sections_of(history["details"]),
        },
    }


def understood(history: dict[str, Any]) -> list[str]:
    """How the prompt was read, and its checks. One that passed gives its demand as its reason."""
    checks = [check for entry in history["iterations"] for check in entry["checks"]]
    demands = {check["name"]: check["reason"] for check in checks if check["passed"]}
    lines = [demands.get(name, name) for name in dict.fromkeys(check["name"] for check in checks)]
    metadata = history["session_metadata"]
    read_as = read_request(metadata["prompt"]).read_as if metadata["mode"] == "rule" else ""
    return [f"Read as: {_one_line(read_as)}", *lines] if read_as else lines


def care_note(text: str) -> str:
    return care.IF_IT_IS_TRUE if care.needs_care(text) else ""


def _users_text(history: dict[str, Any]) -> str:
    return "".join(entry["response"] for entry in history["iterations"][:1] if entry["origin"] == "user")


def _unanswered(history: dict[str, Any]) -> dict[str, str] | None:
    reason = history["session_metadata"]["stop_reason"]  # "care" comes before any draft
    origin = history["iterations"][0]["origin"] if history["iterations"] else reason
    return {"origin": origin, "text": history["final_response"]} if origin in NOT_AN_ANSWER else None


def _presented_entry(entry: dict[str, Any], history: dict[str, Any]) -> dict[str, Any]:
    revised = revised_entry(history, entry)
    pieces = revision_pieces(revised["response"], entry["changes"]) if revised else []
    return {**presented_critique(entry), "revision": pieces}


def presented_critique(entry: dict[str, Any]) -> dict[str, Any]:
    """A fault that costs points in several dimensions is shown once, with what it costs."""
    faults: dict[tuple[int, int, str, str], list[dict[str, Any]]] = {}
    for finding in entry["findings"]:
        key = finding["start"], finding["end"], finding["rule"], finding["message"]
        faults.setdefault(key, []).append(finding)
    remarks = [
        {
            "start": start,
            "end": end,
            "rule": rule,
            "message": message,
            "is_major": any(finding.get("severity") == "major" for finding in found),
            "suggestions": found[0].get("suggestions", []),
            "cost": _cost(found, entry["scores"]),
            "points": sum(f["points"] * entry["weights"].get(f["dimension"], 0) for f in found),
        }
        for (start, end, rule, message), found in faults.items()
    ]
    return {**entry, "remarks": remarks}


def _cost(findings: list[dict[str, Any]], scores: dict[str, float]) -> str:
    points = {f"−{finding['points']:.1f}" for finding in findings}
    if len(findings) == len(scores) > 1 and len(points) == 1:
        return f"Every dimension {points.pop()}"
    return ", ".join(f"{f['dimension']} −{f['points']:.1f}" for f in findings).replace("_", " ").capitalize()


def _one_line(prompt: str, longest: int = 160) -> str:
    return shortened(" ".join(prompt.split()), longest)


def _why_it_stopped(reason: Any, detail: str) -> str:
    if reason is None:
        return "This history does not record why the run stopped."
    return f"{EXPLANATIONS.get(reason, '')} {detail}".strip()


def _place(location: str) -> str:
    if location.startswith(("http://", "https://")):
        return location
    return built_in_note(location) or PureWindowsPath(location).name  # which reads both kinds of slash


def _spending(calls: list[dict[str, Any]]) -> str:
    if not calls:
        return ""
    sent, received = (sum(call[kind] for call in calls) for kind in ("input_tokens", "output_tokens"))
    paid = [call["cost"] for call in calls if not call["replayed"]]
    cost = "cost unknown (the model has no listed price)" if None in paid else f"cost ${sum(paid):.4f}"
    replayed = f" ({len(calls) - len(paid)} replayed for free)" if len(paid) < len(calls) else ""
    count = counted(len(calls), "model call")
    return f"{count}{replayed}, {sent:,} tokens in, {received:,} tokens out, {cost}."
