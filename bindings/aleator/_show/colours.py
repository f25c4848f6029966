"""Okabe and Ito's colours, with a line style each, for colour-blind readers and for print."""

COLOURS = {"attacker": "#D55E00", "defender": "#0072B2"}
LINES = {"attacker": "-", "defender": "--"}
