"""Run the `slu-stream` command from a checkout."""

from slu_stream.commands import main

if __name__ == "__main__":
    main()
