"""The systems that the page can take."""

from aleator._render.text import listing
from aleator._systems.load import system_modules
from aleator._systems.web import WebForm, WebSystem

SYSTEMS: dict[str, WebSystem] = {module.WEB.name: module.WEB for module in system_modules("web")}
(FORM,) = (each for each in SYSTEMS.values() if isinstance(each, WebForm))
TABLE_BATTLE = listing((each.one_battle for each in SYSTEMS.values() if each.has_table), "or")
