"""The questions of the interactive run."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from agents.care import needs_care
from cli.inputs import MODE_ANSWERS, names_a_draft, read_input
from core.inputs import DEMO_PROMPT, read_inputs
from utils.errors import InputError
from utils.files import read_text
from utils.logger import Console

Choice = TypeVar("Choice")

LOCAL_MODEL = "local"
EXAMPLES = ("Why is the sky blue?", "Python vs Java", "Email my professor for an extension")
QUIT = ("q", "quit", "exit")
NO_MORE = ("", "n", "no", *QUIT)
END_OF_PASTE = "END"
SAMPLES = Path(__file__).parent.parent.parent / "samples"
SHORTEST_PASTED_DRAFT = 40  # words


class MenuEntry(NamedTuple):
    prompt: str
    draft: str | None = None


NEW_TOPIC = MenuEntry("")
LOOK_IT_UP = MenuEntry("--search wikipedia")
ASK_A_MODEL = MenuEntry("--mode api")
NEXT_ROUND = MenuEntry("--iterations 1")


class Menu:
    """Every question raises EOFError when the user ends the input or types 'quit'."""

    def __init__(self, console: Console) -> None:
        self.console = console
        with suppress(ImportError):
            import readline  # noqa: F401  # gives input() line editing, and lines longer than the terminal's limit

    def ask_mode(self, api_status: str) -> str:
        self.console.blank()
        self.console.line(("Choose a mode:", "bold"))
        self.console.line("1  Rule mode: offline, from notes, no key needed", indent=4, hang=3)
        self.console.line(f"2  API mode: {api_status}", indent=4, hang=3)
        self.console.line("3  A model on this computer: Ollama, LM Studio or llama.cpp", indent=4, hang=3)
        return self._choose("Mode", MODE_ANSWERS | {"3": LOCAL_MODEL, LOCAL_MODEL: LOCAL_MODEL})

    def ask_model(self, labels: Sequence[str]) -> int:
        """The index of the one that is chosen."""
        self.console.blank()
        self.console.line(("Choose a model:", "bold"))
        for number, label in enumerate(labels, 1):
            self.console.line(f"{number}  {label}", indent=4, hang=3)
        return self._choose("Model", {str(index + 1): index for index in range(len(labels))})

    def _choose(self, what: str, choices: Mapping[str, Choice]) -> Choice:
        while (answer := input(f"  {what} [1]: ").strip().lower() or "1") not in choices:
            if answer in QUIT:
                raise EOFError
            self.console.warning(f"Type a number from 1 to {len(set(choices.values()))}.")
        return choices[answer]

    def ask_request(self) -> MenuEntry:
        self.console.blank()
        self.console.line(("What should I work on? For example:", "bold"))
        for example in EXAMPLES:
            self.console.line(example, indent=4)
        self.console.line(
            ("Press Enter for the demo. To refine a text, paste it, name its file or type 'paste'.", "dim")
        )
        return self._request_from(input("  > "))

    def ask_again(self, *, offers_a_round: bool = False) -> MenuEntry | None:
        self.console.blank()
        self.console.line(
            ("Another go?", "bold"),
            " Type a prompt, or a follow-up such as 'tell me more', 'simpler' or 'why does it matter?'.",
        )
        if offers_a_round:
            self.console.line("r  Run the next round: the improver has more to try", indent=4, hang=3)
        self.console.line(("'new' forgets this conversation. Enter quits.", "dim"))
        return self._next_request({"y": NEW_TOPIC, "yes": NEW_TOPIC, "new": NEW_TOPIC, "r": NEXT_ROUND})

    def ask_quietly(self) -> MenuEntry | None:
        """After a kind message, with nothing on offer."""
        self.console.line(("You can type something else, or press Enter to leave.", "dim"))
        return self._next_request({})

    def _next_request(self, keys: Mapping[str, MenuEntry]) -> MenuEntry | None:
        answer = input("  > ")
        if answer.strip().lower() in NO_MORE and not _input_is_waiting():
            return None
        return keys.get(answer.strip().lower()) or self._request_from(answer)

    def offer_ways_on(self, topics: Sequence[str], *, can_search: bool, model: str) -> MenuEntry | None:
        """After a run with no source. `model` describes the one on offer, if there is one."""
        offers = {f"Explain {topic}": MenuEntry(f"Explain {topic}") for topic in topics[:3]}
        for sample in sorted(SAMPLES.glob("*essay*"))[:1]:
            offers["Refine a sample draft"] = MenuEntry("", read_text(sample))
        labels = [*offers, "Paste a draft of your own"]
        self.console.blank()
        self.console.line(("Try one of these instead:", "bold"))
        for number, label in enumerate(labels, 1):
            self.console.line(f"{number}  {label}", indent=4, hang=3)
        if can_search:
            self.console.line("w  Look it up on Wikipedia (sends this prompt there)", indent=4, hang=3)
        if model:
            self.console.line(f"m  Ask {model}", indent=4, hang=3)
        numbers = [str(number) for number in range(1, len(labels) + 1)]
        question = "  Choose one, type a new prompt, or press Enter to quit: "
        while (answer := input(question).strip()).isdigit() and answer not in numbers:
            self.console.warning(f"The numbers go from 1 to {len(labels)}.")
        if can_search and answer.lower() == "w":
            return LOOK_IT_UP
        if model and answer.lower() == "m":
            return ASK_A_MODEL
        if answer in numbers:
            return offers.get(labels[int(answer) - 1]) or self._request_from("paste")
        return None if answer.lower() in NO_MORE else self._request_from(answer)

    def _request_from(self, first_line: str) -> MenuEntry:
        if first_line.strip().lower() == "paste":
            return MenuEntry("", self._read_paste([]))
        if _input_is_waiting() or first_line.rstrip().endswith(":"):
            text = self._read_paste([first_line])
        elif first_line.strip().lower() in QUIT:
            raise EOFError
        elif names_a_draft(path := first_line.strip(" '\"")):  # a file dragged in comes quoted
            return self._request_for_file(path)
        else:
            text = first_line.strip() or DEMO_PROMPT
        may_be_a_draft = "\n\n" in text or len(text.split()) >= SHORTEST_PASTED_DRAFT
        if not may_be_a_draft or ("\n\n" not in text and needs_care(text)):
            return MenuEntry(text)
        if read_inputs(text[:1000], None)[1] is not None:
            return MenuEntry(text)
        answer = input("  Is this a draft to refine (Enter) or a prompt to answer (p)? ")
        return MenuEntry(text) if answer.strip().lower().startswith("p") else MenuEntry("", text)

    def _request_for_file(self, path: str) -> MenuEntry:
        try:
            return MenuEntry("", read_input(path, "draft").text)
        except InputError as error:
            self.console.failure(str(error))
            return self.ask_request()

    def _read_paste(self, lines: list[str]) -> str:
        """The hint waits until a paste has arrived in full, so that it is the last thing on the screen."""
        has_hinted = False
        with suppress(EOFError):
            while True:
                if not has_hinted and not _input_is_waiting():
                    self.console.info(f"To finish the text, type {END_OF_PASTE} on a line of its own.")
                    has_hinted = True
                if _ends_the_paste(line := input()):
                    break
                lines.append(line)
        return "\n".join(lines).strip("\n")


def _ends_the_paste(line: str) -> bool:
    """In small letters, only if it was typed: pasted code may have such a line."""
    word = line.strip()
    return word == END_OF_PASTE or (word.upper() == END_OF_PASTE and not _input_is_waiting())


def _input_is_waiting() -> bool:
    """Lines that are there before anyone could type them were pasted."""
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    from select import select

    return bool(select([sys.stdin], [], [], 0.05)[0])
