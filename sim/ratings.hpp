#pragma once

#include <vector>

namespace aleator {

/// Fits Bradley and Terry's model, in which i beats j with chance 1 / (1 + e^(r[j] - r[i])), to
/// `shares[i][j]`, the share that i takes from j, or NaN if they never meet. The ratings sum to 0. A slight
/// pull toward 0 keeps an unbeaten one finite.
std::vector<double> bradley_terry(const std::vector<std::vector<double>>& shares);

}  // namespace aleator
