"""Lines for the person at the terminal."""

import sys


def printable(text: str) -> str:
    """`text` with control characters written out, so that users' words cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def say(message: str) -> None:
    """One line on stderr."""
    print(f"slu-stream: {printable(message)}", file=sys.stderr, flush=True)
