"""report.html: a run's scores as one offline page."""

from .page import write_report

__all__ = ["write_report"]
