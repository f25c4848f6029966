"""What the C++ declares for this system. cmake/write_stubs.py writes its types."""

from aleator._systems.declared import attributes_of

__getattr__ = attributes_of("conquest", __name__, checks_ranges=True)
