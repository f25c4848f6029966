"""The tiny game's scenario, words and picture."""

from typing import Literal

from aleator._systems.tiny import core
from pydantic import Field

from aleator._systems.base import Scenario
from aleator._systems.common.campaign import CampaignSystem
from aleator._systems.common.view import CampaignView


class TinyScenario(Scenario):
    system: Literal["tiny"]
    rules: core.RulesTable = Field(default_factory=core.RulesTable)


class TinyView(CampaignView):
    def public(self, scene):
        yield from (
            f"Red has {event['red']} on the hill, and Blue {event['blue']}." for event in scene.events
        )

    def private(self, scene, seat):
        yield f"You have {scene.state['game']['men'][seat]} men."

    def story(self, scene):
        return self.public(scene)

    def draw(self, scene, axes):
        axes.bar([seat["name"] for seat in scene.setting["seats"]], scene.state["game"]["points"])


class TinySystem(CampaignSystem):
    name = "tiny"
    scenario_type = TinyScenario
    view = TinyView()

    def __init__(self, scenario):
        self.compile(scenario.to_dict())

    def setting(self):
        return {"name": "The hill", "seats": [{"name": name} for name in self.seats()]}

    def describe_odds(self, odds):
        return self.shared_odds(odds)


SYSTEM = TinySystem
