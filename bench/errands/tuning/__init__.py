"""The errands that the harness is tuned on. They are model-written, and their places and people are made up."""

from bench.errands.tuning import (
    assorted,
    casual,
    chart,
    chatty,
    ends,
    everyday,
    file,
    further,
    homely,
    household,
    indirect,
    memory,
    mixed,
    reminder,
    reminder_among,
    search,
    talk,
    varied,
)

MODULES = (
    reminder,
    reminder_among,
    memory,
    file,
    search,
    chart,
    talk,
    mixed,
    everyday,
    household,
    ends,
    assorted,
    further,
    indirect,
    casual,
    chatty,
    homely,
    varied,
)
ERRANDS = [errand for module in MODULES for errand in module.ERRANDS]
