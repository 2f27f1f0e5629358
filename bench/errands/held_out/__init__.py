"""The newest errands behind the figure in docs/figures.md. They are model-written, with made-up places and people."""

from bench.errands.held_out import chinese, english

ERRANDS = [*english.ERRANDS, *chinese.ERRANDS]
