"""Runs a campaign for real players, in a folder that keeps every turn."""

from aleator._campaign.mapping import map
from aleator._campaign.report import CampaignReport
from aleator._campaign.verbs import new, report, turn, undo

__all__ = ["CampaignReport", "map", "new", "report", "turn", "undo"]
