"""Answering the window's questions about the models of a run."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from foldlab.explain.topics import application_for
from foldlab.explain.views import TOPICS, Pick, Question
from foldlab.messages import UserError
from foldlab.values import memo
from foldlab.values.base import Ticket
from foldlab.values.blocks import Block, Paragraph
from foldlab.worker import kept, server

TICK = 0.1
"""Seconds between reports of progress."""


class Answer(NamedTuple):
    choices: Sequence[Pick]
    blocks: Sequence[Block]


def answer(ticket: Ticket, topic: str, picks: Mapping[str, int]) -> Answer:
    """Tells of the share that is done. A refusal keeps the choices, so that the user can pick again."""
    told = time.monotonic()

    def progress(share: float) -> None:
        nonlocal told
        server.line.obey()
        if time.monotonic() - told > TICK:
            told = time.monotonic()
            server.line.tell(share)

    value, question = kept.fetch(ticket), Question(picks, progress)
    try:
        with np.errstate(all="ignore"):
            blocks = TOPICS[topic].view(application_for(value, topic), question)
    except UserError as error:
        blocks = [Paragraph(error.problem.message, "warning")]
    finally:
        memo.forget()
    return Answer(question.choices, blocks)
