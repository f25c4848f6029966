// The `four-emperors` example, for the tests and the benchmarks.
#pragma once

#include <utility>

#include "core/campaigns/emperors/emperors.hpp"

namespace aleator::emperors {

// clang-format off
enum Province : std::uint8_t {
    britannia, lusitania, baetica, tarraconensis, aquitania, lugdunensis, belgica, germania_inferior,
    germania_superior, narbonensis, raetia, noricum, cisalpina, italia, sardinia, sicilia, pannonia,
    dalmatia, moesia, thracia, macedonia, achaia, asia, bithynia, galatia, cappadocia, syria, judaea,
    aegyptus, cyrenaica, africa, mauretania
};
// clang-format on

inline std::vector<Area> provinces() {
    return {
        {"Britannia", {}, {lugdunensis, belgica, germania_inferior}},
        {"Lusitania", {baetica, tarraconensis}, {}},
        {"Baetica", {lusitania, tarraconensis}, {mauretania}},
        {"Tarraconensis", {lusitania, baetica, aquitania, narbonensis}, {sardinia}},
        {"Aquitania", {tarraconensis, lugdunensis, narbonensis}, {}},
        {"Lugdunensis", {aquitania, belgica, germania_superior, narbonensis}, {britannia}},
        {"Belgica", {lugdunensis, germania_inferior, germania_superior}, {britannia}},
        {"Germania Inferior", {belgica, germania_superior}, {britannia}},
        {"Germania Superior", {lugdunensis, belgica, germania_inferior, raetia, cisalpina, narbonensis}, {}},
        {"Narbonensis", {tarraconensis, aquitania, lugdunensis, germania_superior, cisalpina}, {italia}},
        {"Raetia", {germania_superior, noricum, cisalpina}, {}},
        {"Noricum", {raetia, cisalpina, pannonia}, {}},
        {"Cisalpina", {germania_superior, narbonensis, raetia, noricum, italia, pannonia, dalmatia}, {}},
        {"Italia", {cisalpina}, {narbonensis, sardinia, sicilia, macedonia, achaia}},
        {"Sardinia", {}, {tarraconensis, italia, africa}},
        {"Sicilia", {}, {italia, africa, achaia, aegyptus}},
        {"Pannonia", {noricum, cisalpina, dalmatia, moesia}, {}},
        {"Dalmatia", {cisalpina, pannonia, moesia, macedonia}, {}},
        {"Moesia", {pannonia, dalmatia, thracia, macedonia}, {}},
        {"Thracia", {moesia, macedonia, bithynia}, {}},
        {"Macedonia", {dalmatia, moesia, thracia, achaia}, {italia}},
        {"Achaia", {macedonia}, {italia, sicilia, asia, cyrenaica}},
        {"Asia", {bithynia, galatia}, {achaia, aegyptus, syria}},
        {"Bithynia", {thracia, asia, galatia, cappadocia}, {}},
        {"Galatia", {asia, bithynia, cappadocia, syria}, {}},
        {"Cappadocia", {bithynia, galatia, syria}, {}},
        {"Syria", {galatia, cappadocia, judaea}, {asia}},
        {"Judaea", {syria, aegyptus}, {}},
        {"Aegyptus", {judaea, cyrenaica}, {sicilia, asia}},
        {"Cyrenaica", {aegyptus, africa}, {achaia}},
        {"Africa", {cyrenaica, mauretania}, {sardinia, sicilia}},
        {"Mauretania", {africa}, {baetica}}};
}

inline std::vector<People> barbarians() {
    using enum dba::TroopType;
    const auto share = [](int count, dba::TroopType type) {
        return dba::Troops{.type = type, .regular = false, .count = count};
    };
    return {{"Caledones", {share(3, cv), share(8, wb), share(1, ps)}},
            {"Batavi", {share(1, cv), share(2, ax), share(8, wb), share(1, ps)}},
            {"Chatti", {share(1, cv), share(10, wb), share(1, ps)}},
            {"Roxolani", {share(3, kn), share(8, cv), share(1, lh)}},
            {"Parthians", {share(3, kn), share(8, lh), share(1, ps)}},
            {"Nobades", {share(3, cv), share(4, bw), share(5, ax)}},
            {"Armenians", {share(2, kn), share(4, lh), share(4, ax), share(2, ps)}},
            {"Iazyges", {share(10, kn), share(1, lh), share(1, ps)}},
            {"Dacians", {share(7, wb), share(2, bd), share(1, lh), share(2, ps)}},
            {"Arabs", {share(2, lh), share(4, cm), share(4, bd), share(2, ps)}}};
}

constexpr Troops troops(std::initializer_list<std::pair<int, Troop>> entries) {
    Troops list{};
    for (const auto& [count, troop] : entries) list[troop] = count;
    return list;
}

inline constexpr Troops kGovernors = troops({{24, bd_o}, {13, ax_s}, {4, cv_o}});
inline constexpr Troops kMilitia = troops({{24, bd_i}, {18, ax_s}, {7, cv_o}});
inline constexpr Troops kEmperors = troops({{8, bd_o}, {24, bd_i}, {13, ax_s}, {3, cv_o}});
inline constexpr Troops kGarrisons = troops({{16, bd_o}, {16, ax_s}, {3, cv_o}});

inline Scenario four_emperors(int players, Battles battles = Battles::table,
                              Temperament temperament = Temperament::wary) {
    Scenario scenario{.rules = {.battles = battles},
                      .areas = provinces(),
                      .rome = italia,
                      .characters = {},
                      .throne_list = kEmperors,
                      .garrison_list = kGarrisons,
                      .peoples = barbarians()};
    const auto seat = [&](const char* name, int area, Station station = Station::governor,
                          const Troops& list = kGovernors) {
        scenario.characters.push_back({name, area, station, list, temperament, ""});
    };
    seat("Vindex", lugdunensis, Station::militia, kMilitia);
    seat("Galba", tarraconensis);
    if (players == 5) scenario.characters.back().successor = "Otho";
    if (players >= 6) seat("Otho", lusitania);
    seat("Vitellius", germania_inferior);
    seat("Vespasian", judaea);
    if (players >= 7) seat("Mucianus", syria);
    if (players >= 8) seat("Saturninus", moesia);
    if (players >= 9) seat("Trebellius", britannia);
    seat("Nero", italia, Station::emperor, kEmperors);
    return scenario;
}

}  // namespace aleator::emperors
