// One declaration of a key reads it, writes it and checks it.
#include <gtest/gtest.h>

#include <array>

#include "core/common/catalogue.hpp"
#include "core/common/json/json.hpp"
#include "tests/core/laws.hpp"

namespace aleator::sample {
namespace {

enum class Arm : std::uint8_t { foot, horse };
constexpr auto names_of(Arm /*any*/) { return spelt("foot", "horse"); }

struct Spot {
    int x = 0;
    int y = 0;

    static constexpr bool kIsList = true;
    Fields fields() { return fields_of("x"_key(x), "y"_key(y, 0, 9)); }
};

struct March {
    Spot to;

    static constexpr std::string_view kType = "march";
    Fields fields() { return fields_of("to"_key(to).required()); }
};

struct Rest {
    bool is_hidden = false;

    static constexpr std::string_view kType = "rest";
    Fields fields() { return fields_of("hidden"_key(is_hidden)); }
};

struct Host {
    std::string name = "Host";
    std::uint8_t morale = 8;
    double pace = 1;
    Arm arm = Arm::foot;
    std::optional<int> limit;
    std::array<int, 2> men{};
    std::vector<std::variant<March, Rest>> orders;
    Named<int> gold;

    Fields fields() {
        return fields_of("name"_key(name), "morale"_key(morale, 1, 18), "pace"_key(pace), "arm"_key(arm),
                         "limit"_key(limit, 1, 5).unless_empty(), "men"_key(men, 0, 100).by<Arm>(),
                         "orders"_key(orders).counted(0, 2, "orders"), "gold"_key(gold, 0, 50));
    }
};

std::string refusal(std::string_view json) {
    try {
        check_ranges(from_json<Host>(json));
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "";
}

TEST(Schema, WritesBackWhatItReadUnderTheDeclaredKeys) {
    const std::string json = R"({"name":"\"Ælle\"\n","morale":3,"pace":2.5E-1,"arm":"horse","limit":2,)"
                             R"("men":{"foot":1,"horse":2},)"
                             R"("orders":[{"type":"march","to":[-4,5]},{"type":"rest","hidden":true}],)"
                             R"("gold":{"z":1,"a":2}})";
    const auto host = from_json<Host>(json);
    EXPECT_EQ(host.name, "\"Ælle\"\n");
    EXPECT_EQ(host.pace, 0.25);
    EXPECT_EQ(host.men[ordinal(Arm::horse)], 2);
    EXPECT_EQ(std::get<March>(host.orders[0]).to.x, -4);
    EXPECT_EQ(host.gold.front().first, "z");
    EXPECT_EQ(to_json(host), json);
}

TEST(Schema, AKeyThatIsLeftOutKeepsItsDefault) {
    EXPECT_EQ(
        to_json(from_json<Host>(R"({"men":{"horse":7}})")),
        R"({"name":"Host","morale":8,"pace":1E0,"arm":"foot","men":{"foot":0,"horse":7},"orders":[],"gold":{}})");
}

TEST(Schema, ARefusalNamesTheKeyAndTheMend) {
    const std::initializer_list<std::pair<std::string_view, std::string_view>> cases{
        {R"({"men":{"fot":1}})", "men.fot: unknown key; use one of: foot, horse"},
        {R"({"arm":"camel"})", R"(arm: "camel" cannot be used; use one of: foot, horse)"},
        {R"({"morale":"8"})", R"(morale: "8" cannot be used; give a whole number)"},
        {R"({"morale":null})", "morale: null cannot be used; give a whole number"},
        {R"({"morale":19})", "morale: 19 is out of range; use 1 to 18"},
        {R"({"morale":264})", "morale: 264 is out of range; use a number nearer to 0"},
        {R"({"morale":-248})", "morale: -248 is out of range; use a number nearer to 0"},
        {R"({"limit":6})", "limit: 6 is out of range; use 1 to 5"},
        {R"({"men":{"horse":101}})", "men.horse: 101 is out of range; use 0 to 100"},
        {R"({"gold":{"Kent":51}})", "gold.Kent: 51 is out of range; use 0 to 50"},
        {R"({"orders":[{"type":"march"}]})", "orders.0.to: this key is missing; add it"},
        {R"({"orders":[{"type":"march","to":[1]}]})", "orders.0.to: [1] cannot be used; give a list of 2"},
        {R"({"orders":[{"type":"march","to":[1,10]}]})", "orders.0.to.y: 10 is out of range; use 0 to 9"},
        {R"({"orders":[{"type":"rest","to":[1,1]}]})", "orders.0.to: unknown key; use one of: type, hidden"},
        {R"({"orders":[{"type":"rest"},{"type":"rest"},{"type":"rest"}]})",
         "orders: there are 3 orders; give 0 to 2"},
        {"[]", "JSON: [] cannot be used; give a table"},
        {R"({"morale":18,"limit":null})", ""}};
    for (const auto& [json, words] : cases) EXPECT_EQ(refusal(json), words);
    EXPECT_TRUE(refusal(R"({"morale":)").starts_with("JSON: this cannot be read"));
    EXPECT_TRUE(refusal(std::string(100'000, '[')).starts_with("JSON: this cannot be read"));
}

TEST(Schema, AnyValueSurvivesBeingWrittenAndRead) {
    TrialDice dice(1, 0);
    for (int attempt = 0; attempt < 500; ++attempt) {
        Host host;
        laws::scramble({.value = value_of(host)}, dice);
        const auto read = from_json<Host>(to_json(host));
        ASSERT_EQ(std::tie(read.morale, read.arm, read.limit, read.men),
                  std::tie(host.morale, host.arm, host.limit, host.men));
        ASSERT_EQ(to_json(read), to_json(host));
    }
}

TEST(Schema, TheCatalogueGivesEachKeysTypeAndDefault) {
    Catalogue catalogue(typeid(Host));
    Host host;
    EXPECT_EQ(catalogue.describe(""_key(host)), "Host");
    const std::string described = to_json(catalogue);
    for (const std::string_view member :
         {R"("key":"morale","type":"int","default":"8")", R"("key":"limit","type":"int | None")",
          R"("key":"men","type":"dict[Arm, int]")", R"("key":"orders","type":"list[March | Rest]")",
          R"("names":["foot","horse"])"})
        EXPECT_NE(described.find(member), std::string::npos) << member;
}

}  // namespace
}  // namespace aleator::sample
