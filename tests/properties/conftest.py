"""Every property here gets the same examples on every run: a few by default, and many with `--full`.

`--hypothesis-seed N` draws other ones.
"""

from hypothesis import HealthCheck, Phase, settings
from hypothesis.internal.conjecture import providers

SHORT, LONG = 40, 1000


def pytest_configure(config):
    settings.register_profile(
        "seeded",
        max_examples=LONG if config.getoption("--full") else SHORT,
        derandomize=config.getoption("--hypothesis-seed") is None,
        database=None,
        phases=[Phase.explicit, Phase.generate, Phase.shrink],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")
    # Hypothesis also draws on the literals of whichever modules happen to be imported. With them, the examples would
    # depend on which tests ran before.
    providers._get_local_constants = providers.Constants
