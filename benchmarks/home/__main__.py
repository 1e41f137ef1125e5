"""python -m benchmarks.home text natural speech ready load [--set test]"""

import argparse
from importlib import import_module
from pathlib import Path

PARTS = ("text", "natural", "speech", "ready", "load")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--set", choices=("dev", "test"), default="dev")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--show", action="store_true", help="list the mistakes on dev")
    parser.add_argument("--every", type=int, default=1, help="speak only every nth sentence")
    options = parser.parse_args()
    for part in options.parts:
        import_module(f"benchmarks.home.{part}").run(options)


if __name__ == "__main__":
    main()
