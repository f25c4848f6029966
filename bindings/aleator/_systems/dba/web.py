"""DBA on the web page, which can play its battles but not edit them."""

from aleator._systems.web import WebSystem


class DbaWeb(WebSystem):
    name, label, one_battle = "dba", "DBA", "a DBA battle"
    credit = "DBA is by Phil Barker, Sue Laflin Barker and Richard Bodley Scott, and the variant by Ulrich Schulte-Ebbert."
    has_table = True


WEB = DbaWeb()
