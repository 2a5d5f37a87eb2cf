from mafiazoo.evals.play.inspection import LENSES

__all__ = ["LENSES"]
