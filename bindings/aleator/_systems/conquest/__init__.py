"""World Conquest, the online campaign that the ARS was written for."""
