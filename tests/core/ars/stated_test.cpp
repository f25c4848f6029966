// Races, prices and gold, as a C++ program meets them in a scenario file.
#include "core/ars/stated.hpp"

#include <gtest/gtest.h>

#include "core/common/json/json.hpp"

namespace aleator::ars {
namespace {

Lineup lined_up(const std::string& troops, const std::string& races = "{}") {
    return line_up(from_json<StatedScenario>(
        R"({"attacker": {"troops": [)" + troops + R"(], "characters": [{"rank": "team-leader"}]},)" +
        R"("defender": {"troops": [{"men": 50}]}, "rules": {"races": )" + races + "}}"));
}

/// Gives the key that a refusal blames.
std::string blamed(const std::string& troops, const std::string& races = "{}") {
    try {
        lined_up(troops, races);
    } catch (const std::invalid_argument& error) {
        const std::string words = error.what();
        return words.substr(0, words.find(':'));
    }
    return "nothing";
}

TEST(ArsPrice, FollowsTheStepsAboveMen) {
    EXPECT_EQ(race("men").price, 100);
    EXPECT_EQ(race("dwarfs").price, 120);
    EXPECT_EQ(race("goblins").price, 60);
    EXPECT_EQ(race("tomb-kings").price, 120);
    EXPECT_EQ(price({1, 1, 1, 1, 1, 1}, false), 20);
}

TEST(ArsRaces, AnySpellingFindsTheRace) {
    const Races all({});
    for (const char* name : {"Bretonnia", "brettonians", "BRETONNIAN"})
        EXPECT_EQ(all.named(name, {}).name, "bretonnians");
    EXPECT_EQ(all.named("High Elfs", {}).name, "high-elves");
    EXPECT_EQ(all.named("Demons of Chaos", {}).name, "daemons");
    for (const char* name : {"", "s", "bret", "brett", "breton", "bretoni"})
        EXPECT_EQ(all.find(name), nullptr);
}

TEST(ArsLineup, GoldBuysWholeMenAtTheScenariosPrice) {
    const Lineup lineup = lined_up(R"({"race": "sea troll", "gold": 1299.99, "a": 4}, {"men": 60})",
                                   R"({"sea-trolls": {"like": "ogres", "price": 1.1, "lord": {"t": 6}}})");
    const Army& army = lineup.scenario.armies[attacker];
    EXPECT_EQ(army.troops[0].men, 999);
    EXPECT_EQ(army.troops[0].profile.w, 3);
    EXPECT_EQ(army.characters[0].profile.t, 6);
    EXPECT_EQ(lineup.sides[attacker].troops[0].name, "sea trolls");
    EXPECT_EQ(lineup.sides[attacker].characters[0].name, "Team leader");
}

TEST(ArsLineup, RefusesWhatPythonWouldHaveRefusedFirst) {
    const std::string men = R"({"men": 50})";
    EXPECT_EQ(blamed(men), "nothing");
    EXPECT_EQ(blamed(""), "attacker.troops");
    EXPECT_EQ(blamed("{}"), "attacker.troops.0.men");
    EXPECT_EQ(blamed(R"({"men": 50, "gold": 50})"), "attacker.troops.0.men");
    EXPECT_EQ(blamed(R"({"gold": -1})"), "attacker.troops.0.gold");
    EXPECT_EQ(blamed(R"({"gold": 1e300})"), "attacker.troops.0.gold");
    EXPECT_EQ(blamed(R"({"gold": 50, "ws": 2000000000})"), "attacker.troops.0.ws");
    EXPECT_EQ(blamed(R"({"men": 50, "colour": 1})"), "attacker.troops.0.colour");
    EXPECT_EQ(blamed(men, R"({"men": {"price": 0}})"), "rules.races.men.price");
    EXPECT_EQ(blamed(men, R"({"orcs": {"hero": {"w": 0}}})"), "rules.races.orcs.hero.w");
    EXPECT_EQ(blamed(men, R"({"men": {"unknown": ["s"]}})"), "attacker.troops.0.race");
}

}  // namespace
}  // namespace aleator::ars
