"""After the battle: the report, and the review of luck and play."""

from skirmish.ui.report.review import ReviewScreen
from skirmish.ui.report.screen import ReportScreen

__all__ = ["ReportScreen", "ReviewScreen"]
