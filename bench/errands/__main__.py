"""python -m bench.errands [--config FILE] [--held-out] [NUMBER or KIND ...]"""

import json
import time
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from statistics import median

from bench.errands.run import run
from bench.rig import report


def main() -> None:
    parser = ArgumentParser(description="Put everyday requests to a model, and print each conversation and the score.")
    parser.add_argument("--config", type=Path, help="a config whose `models` to use (default: the local model)")
    parser.add_argument(
        "--held-out", action="store_true", help="the newest 80 errands behind the figure in docs/figures.md"
    )
    parser.add_argument("--nudges-off", action="store_true", help="also run without nudges each errand that got one")
    parser.add_argument("only", nargs="*", help="the numbers or kinds of the errands to run")
    given = parser.parse_args()
    models = json.loads(given.config.read_bytes()).get("models", {}) if given.config else {}
    errands = import_module(f"bench.errands.{'held_out' if given.held_out else 'tuning'}").ERRANDS

    scores: dict[str, list[bool]] = {}
    seconds = []
    for number, errand in enumerate(errands, 1):
        if given.only and not {str(number), errand.kind} & set(given.only):
            continue
        started, done = time.perf_counter(), run(errand, models)
        seconds.append(time.perf_counter() - started)
        print(f"{number}. {errand.kind}: {'right' if done.right else 'WRONG'}\n{done.transcript}", flush=True)
        for label in ("all", errand.language, errand.kind):
            scores.setdefault(label, []).append(done.right)
        if given.nudges_off:
            if done.nudged:  # any other has just run without one
                done = run(errand, models, nudges=False)
                print(f"{number}. nudges off: {'right' if done.right else 'WRONG'}\n{done.transcript}", flush=True)
            scores.setdefault("all, with nudges off", []).append(done.right)
    for label, rights in sorted(scores.items()):
        share = 100 * sum(rights) / len(rights)
        report(f"Right, {label}: {sum(rights)} of {len(rights)}", share, "%", least=90 if label == "all" else None)
    report("An errand, with the start of its daemon and model, median", median(seconds or [0.0]), "s")


if __name__ == "__main__":
    main()
