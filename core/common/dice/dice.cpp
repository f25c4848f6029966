#include "core/common/dice/dice.hpp"

#include <boost/random/mersenne_twister.hpp>

namespace aleator {
namespace {

class GmDice final : public Dice {
  public:
    explicit GmDice(std::uint64_t seed) : engine_(seed) {}

    /// A library promises its engines' numbers, but not its distributions', so the faces are dealt here. Each
    /// has an equal run of numbers, and any that are left over are drawn again.
    int roll(int sides) override {
        if (sides == 1) return 1;
        constexpr std::uint64_t kLast = ~std::uint64_t{0};
        const auto faces = static_cast<std::uint64_t>(sides);
        const std::uint64_t run = kLast / faces + (kLast % faces == faces - 1 ? 1 : 0);
        std::uint64_t face = engine_() / run;
        while (face >= faces) face = engine_() / run;
        return static_cast<int>(face) + 1;
    }

  private:
    boost::random::mt19937_64 engine_;
};

}  // namespace

std::unique_ptr<Dice> gm_dice(std::uint64_t seed) { return std::make_unique<GmDice>(seed); }

}  // namespace aleator
