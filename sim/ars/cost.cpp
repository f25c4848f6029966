#include "sim/ars/cost.hpp"
namespace aleator::ars {
ExactCost exact_cost(const Battle&) { return {0,0}; }
double trial_seconds(const Battle&) { return 0; }
}
