"""The seat `reference`: the default panel, fitted to a varied population so that cheap tricks do not pay."""

from .agent import ReferenceAgent
from .checks import CHECKS, passed_checks
from .deals import covers

__all__ = ["CHECKS", "ReferenceAgent", "covers", "passed_checks"]
