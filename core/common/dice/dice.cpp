#include "core/common/dice/dice.hpp"

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>

namespace aleator {
namespace {

class GmDice final : public Dice {
  public:
    explicit GmDice(std::uint64_t seed) : engine_(seed) {}

    int roll(int sides) override { return boost::random::uniform_int_distribution<int>(1, sides)(engine_); }

  private:
    boost::random::mt19937_64 engine_;
};

}  // namespace

std::unique_ptr<Dice> gm_dice(std::uint64_t seed) { return std::make_unique<GmDice>(seed); }

}  // namespace aleator
