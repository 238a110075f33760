"""Any program that reads a prompt on stdin and prints a reply."""

from __future__ import annotations

from utils.commands import run_command
from utils.errors import ProviderError
from utils.providers.base import ModelRequest, OnText, Reply, as_one_message


class CommandProvider:
    name = "command"

    def __init__(self, command: str) -> None:
        self.command = command
        # Arguments and leading VARIABLE=value words may hold keys, so only the program is recorded.
        self.model = next((word.strip("\"'") for word in command.split() if "=" not in word), "shell")

    def complete(self, request: ModelRequest, on_text: OnText) -> Reply:
        result = run_command(self.command, stdin=as_one_message(request), timeout=request.timeout)
        if result.timed_out:
            raise ProviderError(
                f"The command {self.model} gave no reply in {request.timeout:g} s.",
                "Check that it reads stdin and asks no questions, or allow more with --timeout.",
            )
        if result.returncode != 0:
            raise ProviderError(
                f"The command {self.model} ended with status {result.returncode}: {result.last_line}.",
                "Run it by hand to see why.",
            )
        return Reply(result.stdout, problem="The command printed too much." if result.truncated else "")
