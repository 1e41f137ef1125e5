"""A model against test cases, judged on what an application would receive."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from slu_stream.domain.document import FLAGS, unknown_name
from slu_stream.errors import InputError
from slu_stream.frames import Frame
from slu_stream.model import Model
from slu_stream.scoring.cases import NEEDS_INTENT, Case, Request, Slots
from slu_stream.scoring.outcomes import Outcome, Tally, outcome_of
from slu_stream.slots import Context, Slot

_NO_CONTEXT = Context()


@dataclass(frozen=True, slots=True)
class Verdict:
    case: Case
    frames: tuple[Frame, ...]  # one for text, and the settled finals for speech
    outcome: Outcome

    @property
    def is_request(self) -> bool:
        return bool(self.case.requests)

    @property
    def passed(self) -> bool:
        return self.outcome in ("right", "rightly_refused")

    @property
    def received(self) -> list[Request]:
        return [meaning(frame, self.by_item) for frame in _ok(self.frames)]

    @property
    def by_item(self) -> bool:
        return any(request.items for request in self.case.requests)

    @property
    def ok_confidence(self) -> float | None:
        return max((frame.confidence or 0 for frame in _ok(self.frames)), default=None)

    def differs_from(self, other: "Verdict") -> bool:
        """Whether an application would do something else."""
        return self.outcome != other.outcome or (self.outcome == "wrong" and self.received != other.received)

    def to_dict(self) -> dict[str, Any]:
        case = self.case
        return {
            "file": case.file,
            "line": case.line,
            "kind": case.kind,
            "text": case.text,
            "audio": case.audio and str(case.audio),
            "outcome": self.outcome,
            "passed": self.passed,
            "expected": [request.to_dict() for request in case.requests],
            "frames": [frame.to_dict() for frame in self.frames],
        }


def judge(
    model: Model, cases: Sequence[Case], voice: str | None = None, context: Context = _NO_CONTEXT
) -> list[Verdict]:
    """A verdict for each case. With a `voice`, text is spoken by a synthesiser and then listened to.

    A case's own `expect`, `now`, `intents` and `values` override `context`.
    """
    check_cases(model, cases)
    return [judge_case(model, case, voice, context) for case in cases]


def check_cases(model: Model, cases: Iterable[Case]) -> None:
    """Raise InputError for the first case that names an intent, a slot or a recording that is not there."""
    for case in cases:
        named = [name for each in case.requests for slots in (each.slots, *each.items) for name in slots]
        slots = [case.expect, *case.values, *named]
        intents = [request.intent for request in case.requests if not request.is_refused]
        if model.intents and None in intents:
            raise InputError(case.file, case.line, NEEDS_INTENT)
        for kind, names, known in (
            ("intent", [*intents, *(case.intents or ())], model.intents),
            ("slot", slots, model.slots),
        ):
            for name in names:
                if name is not None and name not in known:
                    cause = unknown_name(kind, name[:80], known, f"the bundle {model.name} lacks it")
                    raise InputError(case.file, case.line, cause)
        if case.audio and not case.audio.is_file():
            raise InputError(case.file, case.line, f"there is no recording {case.audio}")


def judge_case(model: Model, case: Case, voice: str | None = None, context: Context = _NO_CONTEXT) -> Verdict:
    """Without `check_cases`, so that a bundle that predates an intent or a slot simply fails the case."""
    expect = case.expect or context.expect
    allowed = context.intents if case.intents is None else case.intents
    context = replace(
        context,
        now=case.now or context.now,
        expect=expect if expect in model.slots else None,
        values={name: own for name, own in {**context.values, **case.values}.items() if name in model.slots},
        intents=None if allowed is None else [name for name in allowed if name in model.intents],
    )
    frames = _frames(model, case, voice, context)
    return Verdict(case, tuple(frames), outcome(case.requests, frames, model.slots))


def outcome(requests: Sequence[Request], frames: Sequence[Frame], slots: Mapping[str, Slot]) -> Outcome:
    """It is right if the ok frames are the requests, one for one.

    To give some of them, and a frame that is not ok for the rest, is to refuse: nothing wrong is done.
    """
    wanted, received = [request for request in requests if not request.is_refused], _ok(frames)
    left = iter(wanted)
    are_wanted = all(any(is_met(request, frame, slots) for request in left) for frame in received)
    has_doubt = not all(frame.is_all_ok for frame in frames)
    is_right = are_wanted and len(received) == len(wanted) and (has_doubt or len(wanted) == len(requests))
    is_ok = bool(received) and (is_right or not (are_wanted and has_doubt))
    return outcome_of(is_request=bool(requests), is_ok=is_ok, is_right=is_right)


def by_kind(verdicts: Sequence[Verdict]) -> dict[str, Tally]:
    kinds = sorted({verdict.case.kind for verdict in verdicts if verdict.case.kind})
    return {kind: Tally.of(each for each in verdicts if each.case.kind == kind) for kind in kinds}


def meaning(frame: Frame, by_item: bool = False) -> Request:
    groups: dict[int | None, Slots] = {None: {}}
    for concept in frame.concepts:
        slots = groups.setdefault(concept.item if by_item else None, {})
        slots.setdefault(concept.name, []).append(concept.value)
    return Request(frame.intent.name if frame.intent else None, groups.pop(None), tuple(groups.values()))


def _ok(frames: Iterable[Frame]) -> list[Frame]:
    return [each for frame in frames for each in frame.requests or [frame] if each.status == "ok"]


def _frames(model: Model, case: Case, voice: str | None, context: Context) -> list[Frame]:
    if not case.audio and not voice:
        return [model.understand(case.text or "", context)]
    from slu_stream.audio.synthesis import synthesise
    from slu_stream.batch import frames_of_file, steps

    if case.audio:
        return frames_of_file(model, case.audio, context)
    heard = steps(model.listen(context=context, partials=False), [synthesise(case.text or "", voice or "")])
    return [frame for step in heard for frame in step.settled]


def is_met(wanted: Request, frame: Frame, slots: Mapping[str, Slot]) -> bool:
    got = meaning(frame, by_item=bool(wanted.items))
    left = list(got.items)
    for item in wanted.items:
        if (match := next((each for each in left if _are_same(item, each, slots)), None)) is None:
            return False
        left.remove(match)
    return wanted.intent == got.intent and not left and _are_same(wanted.slots, got.slots, slots)


def _are_same(wanted: Slots, got: Slots, slots: Mapping[str, Slot]) -> bool:
    return wanted.keys() == got.keys() and all(
        _agree(wanted[name], values, name in slots and slots[name].open) for name, values in got.items()
    )


def _agree(wanted: Any, got: Any, any_case: bool) -> bool:
    """The frame's value says how to read the case's, since in YAML `007`, `19:30` and `no` are all text."""
    if isinstance(got, list):
        is_alike = isinstance(wanted, list) and len(wanted) == len(got)
        return is_alike and all(_agree(a, b, any_case) for a, b in zip(wanted, got, strict=True))
    if isinstance(got, dict):
        is_alike = isinstance(wanted, dict) and wanted.keys() == got.keys()
        return is_alike and all(_agree(wanted[key], got[key], any_case) for key in got)
    if wanted is None or got is None:
        return wanted is got
    text = str(wanted)
    if isinstance(got, bool):
        return FLAGS.get(text.lower()) is got
    if isinstance(got, str):
        return text.casefold() == got.casefold() if any_case else text == got
    with suppress(ValueError):
        return bool(float(text) == got)
    return False
