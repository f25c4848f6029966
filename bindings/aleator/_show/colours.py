"""Okabe and Ito's colours, with a line style each, for colour-blind readers and for print."""

COLOURS = {"attacker": "#D55E00", "defender": "#0072B2", "draw": "#666666"}
LINES = {"attacker": "-", "defender": "--", "draw": ":"}
