"""The plot of success against privacy cost, and of utility along the λ sweep."""

import warnings
from collections.abc import Mapping
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from tipo_vlm.evaluation.metrics import LAMBDAS, Metrics

_STYLE = {
    "svg.fonttype": "none",  # Names stay text, in the reader's own fonts.
    "svg.hashsalt": "tipo",
    "font.size": 10,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.alpha": 0.25,
}
_MARKERS = "osD^vP*Xph"


def frontier(policies: Mapping[str, Metrics]) -> list[str]:
    """Those that no other beats on both success and privacy cost, the most private first."""
    found: list[str] = []
    for name in sorted(policies, key=lambda name: (policies[name].privacy_cost, -policies[name].success_rate)):
        if not found or policies[name].success_rate > policies[found[-1]].success_rate:
            found.append(name)
    return found


def plot_frontier(policies: Mapping[str, Metrics], path: Path) -> None:
    """Of more policies than there are markers, it shows the first, the frontier's, and then others in turn."""
    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(10, 3.8), layout="constrained")
        trade, sweep = figure.subplots(1, 2)
        best = [policies[name] for name in frontier(policies)]
        costs = [*(each.privacy_cost for each in best), max(each.privacy_cost for each in policies.values())]
        successes = [100 * each.success_rate for each in (*best, best[-1])]
        lines = {"frontier": trade.step(costs, successes, ":", where="post", color="grey")[0]}
        first, *_ = policies
        shown = list(dict.fromkeys([first, *frontier(policies), *policies]))[: len(_MARKERS)]
        for name, marker in zip(filter(shown.__contains__, policies), _MARKERS, strict=False):
            metrics = policies[name]
            cost, success = metrics.privacy_cost, 100 * metrics.success_rate
            lines[name] = trade.plot(cost, success, marker, markersize=7)[0]
            colour = lines[name].get_color()
            trade.plot(metrics.intervals["privacy_cost"], [success] * 2, color=colour, alpha=0.6)
            trade.plot([cost] * 2, [100 * end for end in metrics.intervals["success_rate"]], color=colour, alpha=0.6)
            sweep.plot(LAMBDAS, list(metrics.utility_by_lambda.values()), marker=marker, color=colour)
            ends = zip(*(metrics.intervals[f"utility_by_lambda/{each}"] for each in LAMBDAS), strict=True)
            sweep.fill_between(LAMBDAS, *ends, color=colour, alpha=0.12, linewidth=0)
        trade.set(xlabel="Privacy cost per episode", ylabel="Success, %")
        sweep.set(xscale="log", xlabel="λ, with all categories weighted alike", ylabel="Utility")
        sweep.set_xticks(LAMBDAS, [f"{each:g}" for each in LAMBDAS])
        sweep.minorticks_off()
        title = f"{len(shown)} of {len(policies)} policies" if len(shown) < len(policies) else None
        figure.legend(lines.values(), lines, title=title, loc="outside right center", frameon=False)
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
