"""The classic games again, compiled by Numba, as the fast engine of `batch_env`.

`rules.py` follows the rulebooks, `tokens.py` spells moves, and `features.py` folds events into observations.
Each has a twin in the Python engine, and the tests hold the two equal at every step.
Only `coverage.py` can be imported without Numba.
"""
