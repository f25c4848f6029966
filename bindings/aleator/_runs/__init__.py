"""How trials are run: the plan, progress, clusters, and the odds that are kept between runs."""
