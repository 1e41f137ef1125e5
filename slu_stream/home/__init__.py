"""Home Assistant: what is said in a home, as its intents and slots.

The wordings and replies are those of the `home-assistant-intents` package (Open Home Foundation, CC BY 4.0).

    agent = Agent(read_home("home.yaml"), "en")           # see agent.py, home_file.py and records.py
    outcome = agent.understand("lights off", area="Den")  # the area of the satellite, if it has one

- `outcome.frame` is an ordinary frame. Its intent and its concepts' names and values are Home Assistant's.
  A slot that was not said, such as a fixed one or the satellite's area, has no text and an empty span.
- `outcome.commands` is what to do, in order, and is empty unless the whole turn is to be acted on. A command
  has an `intent`, `slots` and a `reply`. A reply that needs live state is a template for Home Assistant.
- `outcome.speech` is what to say when there are no commands. If `outcome.question` is set, it asks which
  device was meant: pass that as `question` with the next turn, which may answer it or be a new request.

A sentence is first matched against the `templates`. Unless that match stands (`literal`), it is cut into
`pieces` by the `vocabulary` and the home's `names`, rid of `corrections`, and parted into requests (`turns`).
A request's `descriptions` find their `targets`, its cues choose among the `actions`, and any words that are
left over have to pass the encoder (`likeness`).

An agent never changes, and threads may share one. When the home changes, make another.
"""
