from mafiazoo.evals.inspection import LENSES

__all__ = ["LENSES"]
