"""The Year of the Four Emperors: its scenarios, orders, reports and map."""
