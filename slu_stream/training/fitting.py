"""Small convex models, fitted by torch's L-BFGS."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn import functional


def minimise(loss: Callable[[Tensor], Tensor], start: Tensor) -> Tensor:
    weights = start.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=80, history_size=20, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        (found := loss(weights)).backward()  # type: ignore[no-untyped-call]
        return found

    optimiser.step(step)  # type: ignore[no-untyped-call]
    return weights.detach()


def fit_logistic(
    rows: Sequence[tuple[Sequence[float], bool, float]], prior: Sequence[float], pull: float
) -> list[float]:
    """Weights for (evidence, outcome, weight) rows, pulled towards `prior`."""
    start = torch.tensor(prior, dtype=torch.float)
    if rows:
        evidence, outcomes, weights = (
            torch.tensor(part, dtype=torch.float) for part in zip(*rows, strict=True)
        )

        def loss(found: Tensor) -> Tensor:
            misses = functional.binary_cross_entropy_with_logits(evidence @ found, outcomes, reduction="none")
            return misses @ weights + pull / 2 * (found - torch.tensor(prior)).square().sum()

        start = minimise(loss, start)
    return [round(weight, 4) for weight in start.tolist()]
