"""The attention tagger's attention, and the RecNN's tree, as `explain` draws them."""

from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from slu_stream.commands.eval_view import show_table
from slu_stream.commands.messages import printable
from slu_stream.scoring.tables import Table
from slu_stream.taggers.workings import Attention, Node

_SHADES = "·▁▂▃▄▅▆▇█"
_NAMED = 2  # words in each row


def show_workings(console: Console, workings: Attention | Node | None) -> None:
    if isinstance(workings, Attention):
        show_table(console, _attention(workings))
    elif workings:
        console.print(Text("The tree: each phrase's intent, were it alone, and each word's tag", "bold"))
        console.print(_tree(workings))
        console.print()


def _attention(attention: Attention) -> Table:
    tokens, rows = attention.tokens, []
    for token, tag, weights in zip(*attention, strict=True):
        bars = "".join(_SHADES[round(weight * (len(_SHADES) - 1))] for weight in weights)
        ranked = sorted(zip(weights, tokens, strict=True), reverse=True)[:_NAMED]
        rows.append((token, tag, bars, ", ".join(f"{word} {weight:.2f}" for weight, word in ranked)))
    return Table("Attention", ("", "Tag", "On each word", "Most on"), rows, labels=4)


def _tree(node: Node) -> Tree:
    line = Text.assemble((printable(node.label), "dim"), " ", printable(node.text))
    if node.predicts:
        line.append(f" → {printable(node.predicts)}", "dim" if node.predicts == "O" else "cyan")
        line.append(f" {node.probability:.2f}", "dim")
    drawn = Tree(line)
    drawn.children += map(_tree, node.children)
    return drawn
