"""Generates seeded log lines: a tree's messages with random values, and unrelated lines."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

Message = dict[str, Any]

UNRELATED_SHARE = 0.3
NAMES = "alder birch cedar dune elm fjord grove heath islet juniper knoll larch moor oak".split()
PREFIXES = (
    "",
    "[{0:5}.{1:06}] ",
    "2026-03-14 09:26:{2:02}.{1:06} UTC [{0}] LOG:  ",
    "Mar 14 09:26:{2:02} {3} daemon[{0}]: ",
    "2026-03-14T09:26:{2:02}.{1:06}Z stdout F ",
    "I0314 09:26:{2:02}.{1:06} {0} ",
)
UNRELATED = (
    '10.0.{2}.7 - - "GET /{3}/{1}.html HTTP/1.1" 200 {0} "-" "Mozilla/5.0"',
    "\tat org.{3}.web.Dispatcher.service(Dispatcher.java:{0})",
    "Downloading {3}-{2}.{0}-py3-none-any.whl ({1} kB)",
    "Started session {0} of user {3}.",
    "order {1} for customer {3} could not be shipped: the warehouse has only {2} items left",
    "connection to the {3} replica failed after {0} ms, will retry with backoff",
    '{{"level":"info","msg":"reconciled deployment","name":"{3}-{1}","generation":{2}}}',
    "[{2}%] Building CXX object lib/{3}/CMakeFiles/{3}.dir/part{0}.cpp.o",
)


def get_literal_text(message: Message) -> str:
    return " ".join(part.get("text", "") for part in message["parts"])


class LogGenerator:
    def __init__(self, messages: Sequence[Message], seed: int) -> None:
        self._messages = messages
        self._random = random.Random(seed)

    def generate_message_lines(self) -> list[str]:
        """Returns the lines, at least one, of one hit of a random statement."""
        parts = self._random.choice(self._messages)["parts"]
        text = "".join(
            part["text"] if "text" in part else self._generate_value(part) for part in parts
        )
        prefix = self._fill_template(PREFIXES)
        return [prefix + line for line in text.strip("\n").split("\n")]

    def generate_mixed_lines(self) -> Iterator[str]:
        """Yields an infinite sequence of message lines and unrelated lines."""
        while True:
            if self._random.random() < UNRELATED_SHARE:
                yield self._fill_template(PREFIXES) + self._fill_template(UNRELATED)
            else:
                yield from self.generate_message_lines()

    def _fill_template(self, templates: Sequence[str]) -> str:
        bits = self._random.getrandbits(48)
        name = NAMES[bits % len(NAMES)]
        return self._random.choice(templates).format(bits >> 33, bits % 999983, bits % 59, name)

    def _generate_value(self, placeholder: dict[str, Any]) -> str:
        if "oneOf" in placeholder:
            return str(self._random.choice(placeholder["oneOf"]))
        number = self._random.getrandbits(self._random.choice((4, 12, 30)))
        name = self._random.choice(NAMES)
        match placeholder.get("spec", "%s")[-1]:
            case "d" | "i" | "u":
                return str(number)
            case "x" | "X" | "o" as base:
                return format(number, ("#" if "#" in placeholder["spec"] else "") + base)
            case "p":
                return f"{number:#x}"
            case "e" | "f" | "g":
                return f"{number / 100:.2f}"
            case "c":
                return name[0]
        return self._random.choice((name, f"{name}_{number}", f"/srv/{name}/{number}", str(number)))
