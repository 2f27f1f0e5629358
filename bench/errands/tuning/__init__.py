"""The errands that the harness is tuned on. They are model-written, and their places and people are made up."""

from bench.errands.tuning import chart, file, memory, mixed, reminder, reminder_among, search, talk

ERRANDS = [
    errand for kind in (reminder, reminder_among, memory, file, search, chart, talk, mixed) for errand in kind.ERRANDS
]
