#include "sim/ratings.hpp"

#include <Eigen/Cholesky>
#include <cmath>

namespace aleator {

// Newton's method on the log-likelihood.
std::vector<double> bradley_terry(const std::vector<std::vector<double>>& shares) {
    constexpr double kPull = 1e-6;
    const auto count = std::ssize(shares);
    Eigen::VectorXd ratings = Eigen::VectorXd::Zero(count);
    for (int iteration = 0; iteration < 200; ++iteration) {
        Eigen::VectorXd slope = -kPull * ratings;
        Eigen::MatrixXd curvature = kPull * Eigen::MatrixXd::Identity(count, count);
        for (int i = 0; i < count; ++i) {
            for (int j = 0; j < count; ++j) {
                if (i == j || std::isnan(shares[i].at(j))) continue;
                const double expected = 1 / (1 + std::exp(ratings[j] - ratings[i]));
                slope[i] += shares[i].at(j) - expected;
                curvature(i, i) += expected * (1 - expected);
                curvature(i, j) -= expected * (1 - expected);
            }
        }
        const Eigen::VectorXd step = curvature.llt().solve(slope);
        const double longest = step.lpNorm<Eigen::Infinity>();
        ratings += step / std::max(1.0, longest);
        if (longest < 1e-9) break;
    }
    ratings.array() -= ratings.mean();
    return {ratings.begin(), ratings.end()};
}

}  // namespace aleator
