"""Earlier runs side by side: what each scored, and which parameters differed between them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from foldlab.messages import Words, _
from foldlab.report.facts import Setting
from foldlab.report.history import History, Key, Run
from foldlab.values.blocks import Block, Cell, Chart, Intervals, Paragraph, Table
from foldlab.views.scores import score_axis


def overview(history: History) -> Table:
    """A row for each run, the newest first."""
    rows: list[list[Cell]] = []
    for run in reversed(history.runs):
        main = run.headline
        scored: list[Cell] = [main.label, main.number, main.method] if main else [""] * 3
        rows.append([run.given_name or str(run.number), f"{run.time:%H:%M:%S}", *scored, run.changes])
    header: list[Words] = [
        _("Run"),
        _("Time"),
        _("Criterion"),
        _("Score"),
        _("Method"),
        _("Changed since the run before"),
    ]
    return Table(_("All runs"), header, rows)


def differences(runs: Sequence[Run]) -> list[Key]:
    """The settings that differ. Of an operator that some runs lack, its defaults are left out."""
    keys = []
    for key in dict.fromkeys(key for run in runs for key in run.settings):
        found = [run.settings.get(key) for run in runs]
        if len({setting and setting.meaning for setting in found}) > 1:
            everywhere = all((key[0], "") in run.settings for run in runs)
            if everywhere or not all(setting.is_default for setting in found if setting):
                keys.append(key)
    operators = list(dict.fromkeys(operator for operator, _label in keys))
    return sorted(keys, key=lambda key: operators.index(key[0]))


def comparison(runs: Sequence[Run]) -> list[Block]:
    """The runs side by side: their scores, then the parameters that differed."""
    several = any(len({each.result for each in run.scores}) > 1 for run in runs)
    texts = [{f"{s.result}: {s.label}" if several else str(s.label): s for s in run.scores} for run in runs]
    rows: list[list[Cell]] = [
        [label, *(scores[label].number if label in scores else "" for scores in texts)]
        for label in dict.fromkeys(label for scores in texts for label in scores)
    ]
    settings: list[list[Cell]] = [
        [": ".join(filter(None, key)), *(run.settings.get(key, Setting("")).words for run in runs)]
        for key in differences(runs)
    ]
    names = [run.name for run in runs]
    blocks: list[Block] = []
    if rows:
        blocks += [Table(_("Scores"), [_("Criterion"), *names], rows), *_chart(runs)]
    if settings:
        differed = Table(_("What differed"), [_("Parameter"), *names], settings)
        blocks.insert(0 if len(settings) <= 5 else len(blocks), differed)
    elif len(runs) > 1:
        blocks.insert(0, Paragraph(_("These runs have the same operators and parameters."), "note"))
    return blocks


def _chart(runs: Sequence[Run]) -> list[Block]:
    """Of the newest main criterion, for the runs that have it."""
    newest = [run.headline for run in runs if run.headline][-1]
    scores = {
        run: found
        for run in runs
        if (found := next((s for s in run.scores if s.criterion == newest.criterion), None))
    }
    if len(scores) < 2:
        return []
    centres = np.array([each.number.value for each in scores.values()])
    reach = np.nan_to_num([each.number.deviation for each in scores.values()])
    layer = Intervals([run.name for run in scores], centres, centres - reach, centres + reach)
    axis = score_axis(newest.criterion, [*layer.lows, *layer.highs], "x")
    return [Chart(_("Mean ± deviation"), [layer], newest.label, **axis)]
