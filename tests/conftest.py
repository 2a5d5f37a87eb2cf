import os
import signal
from pathlib import Path

import numpy.random  # noqa: F401  (its first import draws, which must not happen within a test)
import pytest
from hypothesis import settings

from support.startup.fixed_chance import fix_chance

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

# No test may reach a real provider, whatever the developer's shell holds.
os.environ["OPENAI_BASE_URL"] = "http://127.0.0.1:9/v1"
os.environ.pop("OPENAI_API_KEY", None)

# A shell starts a background job with Ctrl-C ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Threads that spin while they wait would starve the other worker.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# Inherited by every process that a test starts, and by the workers of `pytest -n`.
os.environ.setdefault("PYTHONHASHSEED", "0")
_TESTS = Path(__file__).parent
_PATHS = [_TESTS / "support" / "startup", _TESTS, os.environ.get("PYTHONPATH")]
os.environ["PYTHONPATH"] = os.pathsep.join(map(str, filter(None, _PATHS)))


def _draw_for(name):
    """A test's unseeded deals depend on its name alone. `TEST_SEED=N` gives every test others."""
    fix_chance(f"{os.environ.get('TEST_SEED', '')}/{name}")


_draw_for("collection")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With `--dist loadgroup`, the tests that share something costly go to one worker."""
    for item in items:
        if "local_model" in item.fixturenames or "local_llm" in item.path.parts:
            item.add_marker(pytest.mark.xdist_group("model"))
        else:
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef):
    _draw_for(fixturedef.argname)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    _draw_for(f"{item.path.name}/{item.name}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.get_closest_marker("full"):
        report.outcome = "failed"
    return report
