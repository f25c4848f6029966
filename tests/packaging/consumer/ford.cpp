#include <aleator/aleator.hpp>
#include <iostream>

int main() {
    namespace ars = aleator::ars;
    const ars::Army men{.troops = {{ars::race("men").troops, 2000}}};
    const ars::Army dwarfs{.troops = {{ars::race("dwarfs").troops, 1500}}};
    const ars::System ford({.armies = {men, dwarfs}, .defence = 3});

    const aleator::Odds exact = ars::solve(ford);
    const aleator::Odds simulated = aleator::simulate(ford, {.seed = 7, .trials = 1'000'000});
    std::cout << exact.outcomes.at("attacker").p << " " << simulated.outcomes.at("attacker").p << "\n";
}
