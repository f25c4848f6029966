"""A battle resolver and Monte Carlo analyzer for wargames.

>>> import aleator
>>> round(aleator.odds("ford").outcomes["attacker"].p, 4)
0.3389
"""

import lazy_loader

from aleator import _core, _pickles

# __init__.pyi lists the public names. Each is imported at its first use, so that a command starts sooner.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__version__ = _core.VERSION

_pickles.keep_old_names()
