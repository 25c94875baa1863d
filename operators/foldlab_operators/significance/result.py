"""The value that every test delivers, and the parameters that they share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from foldlab.catalog import Context, Kind, Loggable, Port, Real, Words
from foldlab.values import Json, Value
from foldlab.values.blocks import Block, Paragraph, Section
from foldlab_operators import _
from foldlab_operators.significance.findings.conclusion import Conclusion

FOLDER = "Evaluation/Significance"
ALPHA = Real(
    "alpha",
    0.05,
    minimum=0.0001,
    maximum=0.5,
    help=_("The significance level: the accepted chance of reporting a difference that is not there."),
)


@dataclass(frozen=True, eq=False)
class Significance(Value):
    """The first finding gives the verdict. `overview` draws what was tested; `data` is its JSON."""

    findings: Sequence[Conclusion]
    overview: Callable[[], Sequence[Block]] = tuple
    data: Json = field(default_factory=dict)
    remarks: Sequence[Paragraph] = ()
    title: Words = field(default=_("Significance"))

    def blocks(self) -> Sequence[Block]:
        if not self.findings:
            return [*self.overview(), *self.remarks]
        first, *further = self.findings
        return [
            Paragraph(first.verdict, "verdict"),
            *self.remarks,
            *first.warnings,
            *first.picture,
            *self.overview(),
            Section(_("The test in detail"), first.evidence(), folded=True),
            *(Section(_("A further test"), finding.blocks(), folded=True) for finding in further),
        ]

    def json(self) -> Json:
        first, *further = [finding.json() for finding in self.findings] or [{"notes": []}]
        first["notes"] += [remark.text for remark in self.remarks]
        return {"type": "significance", **first, **self.data} | (
            {"further_tests": further} if further else {}
        )

    def publish(self, context: Context, extra: Mapping[str, Loggable] | None = None) -> None:
        """A value that this run has not computed is cleared, so that a Log never repeats an earlier one."""
        values: dict[str, Loggable] = dict.fromkeys(context.operators[context.name].log_values)
        for finding in reversed(self.findings):
            values |= finding.numbers()
        context.publish({**values, **(extra or {})})


SIGNIFICANCE = Port("significance", Kind("significance", _("a test result"), Significance))
