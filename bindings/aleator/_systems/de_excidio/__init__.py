"""De Excidio et Conquestu Britanniae: its scenarios, its administrator's round, and its reports."""
