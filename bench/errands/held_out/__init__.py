"""The errands behind the figure in docs/figures.md. They are model-written, and their places and people are made up."""

from bench.errands.held_out import chinese, english

ERRANDS = [*english.ERRANDS, *chinese.ERRANDS]
