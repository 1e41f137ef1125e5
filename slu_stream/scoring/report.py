"""An evaluation as one HTML page, with no script and nothing to fetch."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from math import ceil

from slu_stream.scoring import calibration
from slu_stream.scoring.evaluation import Evaluation
from slu_stream.scoring.mistakes import CAUSES, Mistake, aligned_words
from slu_stream.scoring.scores import Score
from slu_stream.scoring.tables import Table, percent
from slu_stream.scoring.turns import Turn

MAX_EXAMPLES = 300  # for each cause
_OPEN_EXAMPLES = 8  # the rest are folded away
_LEFT, _TOP, _WIDTH, _HEIGHT = 56, 14, 380, 260  # a plot's area


def render(evaluation: Evaluation) -> str:
    title = escape(f"{evaluation.system} against {evaluation.reference}")
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>slu-stream: {title}</title><style>{style}</style></head>
<body><h1>slu-stream evaluation</h1>
<p>{title}<br>{escape(evaluation.coverage)}.</p>
<div class="columns">{"".join(map(_table, evaluation.summary_tables()))}</div>
{_plots(evaluation.score)}
<div class="columns">{"".join(map(_table, evaluation.error_tables(None)))}</div>
{"".join(_examples(label, evaluation.examples(cause)) for cause, label in CAUSES.items())}
</body></html>
"""


def _table(table: Table) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        opened = [f"<{tag}>"] * table.labels + [f'<{tag} class="number">'] * (len(cells) - table.labels)
        filled = (f"{start}{escape(cell)}</{tag}>" for start, cell in zip(opened, cells, strict=True))
        return f"<tr>{''.join(filled)}</tr>"

    body = "".join(row(cells, "td") for cells in table.rows)
    kind = "wide" if len(table.header) > 5 else ""
    return (
        f'<section class="{kind}"><h2>{escape(table.title)}</h2><div class="scroll" tabindex="0">'
        f"<table><thead>{row(table.header, 'th')}</thead><tbody>{body}</tbody></table></div></section>"
    )


def _plots(score: Score) -> str:
    if not (points := calibration.coverage_curve(score)):
        return "<p>These frames have no confidence, so there is no calibration plot or coverage curve.</p>"
    return f'<div class="columns">{_calibration(score)}{_coverage(points)}</div>'


def _calibration(score: Score) -> str:
    bins = calibration.reliability(score)
    most = max(bin.frames for bin in bins)
    marks = _line([(0, 0), (1, 1)], "ideal") + _line([(bin.confidence, bin.accuracy) for bin in bins])
    for bin in bins:
        note = f"{bin.frames} frames: confidence {bin.confidence:.1%}, right {bin.accuracy:.1%}"
        marks += _dot(bin.confidence, bin.accuracy, 3 + 7 * (bin.frames / most) ** 0.5, note)
    caption = (
        "Frames by tenths of confidence; a larger dot holds more. On the dashed line, confidence is the "
        "chance of being right. "
        f"Expected calibration error: {percent(calibration.calibration_error(score))}%."
    )
    return _figure("Calibration", marks, "Confidence", "Frames that are right", 1, caption)


def _coverage(points: list[calibration.Point]) -> str:
    shown = [*points[:: ceil(len(points) / 400)], points[-1]]
    top = max(ceil(20 * max(point.error for point in shown)), 1) / 20
    marks = _line([(point.coverage, point.error / top) for point in shown])
    notes = []
    for threshold in (0.9, 0.7, 0.5):
        if kept := [point for point in points if point.threshold >= threshold]:
            _, coverage, error = kept[-1]
            notes.append(f"At {threshold}, {coverage:.1%} are kept and {error:.1%} of them are wrong.")
            marks += _dot(coverage, error / top, 4, notes[-1])
    caption = " ".join(["Only frames at or above a confidence threshold are kept.", *notes])
    return _figure("Coverage against error", marks, "Turns kept", "Kept frames that are wrong", top, caption)


def _place(x: float, y: float) -> tuple[float, float]:
    return round(_LEFT + x * _WIDTH, 1), round(_TOP + max(1 - y, 0) * _HEIGHT, 1)


def _line(points: Sequence[tuple[float, float]], kind: str = "data") -> str:
    places = " ".join("{},{}".format(*_place(*point)) for point in points)
    return f'<polyline class="{kind}" points="{places}"/>'


def _dot(x: float, y: float, radius: float, note: str) -> str:
    across, down = _place(x, y)
    return f'<circle cx="{across}" cy="{down}" r="{radius:.1f}"><title>{note}</title></circle>'


def _figure(title: str, marks: str, x_label: str, y_label: str, top: float, caption: str) -> str:
    grid = ""
    for share in (0, 0.2, 0.4, 0.6, 0.8, 1):
        across, down = _place(share, share)
        grid += _line([(share, 0), (share, 1)], "grid") + _line([(0, share), (1, share)], "grid")
        grid += f'<text x="{across}" y="{_TOP + _HEIGHT + 18}" text-anchor="middle">{share:.0%}</text>'
        grid += f'<text x="{_LEFT - 6}" y="{down + 4}" text-anchor="end">{share * top:.0%}</text>'
    return (
        f'<section><h2>{title}</h2><svg role="img" aria-label="{title}" '
        f'viewBox="0 0 {_LEFT + _WIDTH + 24} {_TOP + _HEIGHT + 44}">{grid}{marks}'
        f'<text x="{_LEFT + _WIDTH / 2}" y="{_TOP + _HEIGHT + 38}" text-anchor="middle">{x_label}</text>'
        f'<text transform="translate(12 {_TOP + _HEIGHT / 2}) rotate(-90)" text-anchor="middle">'
        f"{y_label}</text>"
        f'</svg><p class="note">{caption}</p></section>'
    )


def _examples(label: str, turns: list[tuple[Turn, list[Mistake]]]) -> str:
    if not turns:
        return ""
    cards = [_example(*found) for found in turns[:MAX_EXAMPLES]]
    folded = cards[_OPEN_EXAMPLES:]
    more = f"<details><summary>The next {len(folded)}</summary>{''.join(folded)}</details>" if folded else ""
    return f"<h2>{label}: {len(turns):,} turns</h2>{''.join(cards[:_OPEN_EXAMPLES])}{more}"


def _example(turn: Turn, made: list[Mistake]) -> str:
    pairs = aligned_words(turn)
    if not turn.is_misheard:
        words = escape(turn.reference.text or (turn.frame.text if turn.frame else ""))
    else:
        words = _pair("said", "heard", "legend") + "".join(
            _pair(said, heard, "" if said == heard else "wrong") for said, heard in pairs
        )
    items = "".join(
        f'<li><span class="kind">{kind}</span> <code>{escape(expected or "nothing")}</code> → '
        f"<code>{escape(found or 'nothing')}</code></li>"
        for kind, expected, found, _ in made
    )
    id = escape(turn.reference.id)
    return f'<article><h3>{id}</h3><div class="words">{words}</div><ul>{items}</ul></article>'


def _pair(said: str, heard: str, kind: str) -> str:
    return f'<span class="pair {kind}">{escape(said or "·")}<br>{escape(heard or "·")}</span>'
