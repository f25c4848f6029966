// Usage: play SCENARIO.json TRIALS. It prints the odds of any system's canonical scenario, as JSON.
#include <aleator/aleator.hpp>
#include <fstream>
#include <iostream>
#include <sstream>

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument("give a scenario file and a number of trials");
    std::ostringstream json;
    json << std::ifstream(argv[1]).rdbuf();
    const auto system = aleator::compile_json(json.str());
    std::cout << to_json(aleator::simulate(*system, {.seed = 7, .trials = std::stoull(argv[2])})) << "\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
