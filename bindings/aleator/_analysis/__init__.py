"""The balance lab: questions that take many scenarios to answer, for every system."""
