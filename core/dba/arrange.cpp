// An army list becomes one line of battle: heavy foot in the middle, then light foot, and mounted at the
// ends.
#include "core/dba/arrange.hpp"

#include <span>
#include <string>

#include "core/common/path.hpp"
#include "core/dba/ground.hpp"
#include "core/dba/landscape.hpp"
#include "core/dba/lists.hpp"

namespace aleator::dba {
namespace {

using enum TroopType;

constexpr std::array kCentreOutward{pk, bd, sp, el, wb, hd, wwg, art, bw, ax, ps, sch, kn, cm, cv, lh};
constexpr std::array kBestFirst{Grade::superior, Grade::ordinary, Grade::fast, Grade::inferior};
/// How many files wider than the enemy a line is made. More would be too far out to fight.
constexpr int kOutflanking = 4;
/// The files' worth of table that is left open at each end.
constexpr int kOpenFlank = 2;
/// The enemy will have left this much of the ground before him by the time that the lines meet.
constexpr int kLastStretch = 2 * kBaseWidth;

/// The middle of `count` places, then those to its left and its right by turns.
int from_the_middle(int turn, int count) { return count / 2 + (turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2); }

/// A list's elements, by their place in the line.
struct Roster {
    std::vector<TroopType> order{kCentreOutward.begin(), kCentreOutward.end()};
    std::vector<Element> ranks;  ///< From the centre outward, and the best of a type first.
    std::vector<Element> generals;
    std::array<int, kMaxTypes> counts{};
};

void check(const ArmyList& list, const Path& path) {
    std::size_t elements = 0;
    std::size_t generals = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
        (path / i / "count").require_between(list[i].count, 0, kMaxElementsPerSide);
        elements += list[i].count;
        generals += list[i].general ? list[i].count : 0;
    }
    path.require_count(elements, 1, kMaxElementsPerSide, "elements");
    path.require_count(generals, 0, kMaxCommandsPerSide, "generals");
}

Roster roster_of(const ArmyList& given, const Rules& rules) {
    ArmyList list = with_generals(given, rules);
    Roster army;
    int horse = 0;
    for (const Troops& troops : list)
        horse += rules.troop(troops.type).mounted ? troops.count : -troops.count;
    // A mounted army keeps its few skirmishers out of the way of its charge.
    const auto skirmishers = std::ranges::find(army.order, ps);
    if (horse > 0) std::rotate(skirmishers, skirmishers + 1, army.order.end());
    for (std::size_t index = rules.own_troops.size(); index-- > 0;) {
        const auto type = static_cast<TroopType>(rules.troops.size() + index);
        army.order.insert(std::ranges::find(army.order, rules.kin(type)) + 1, type);
    }
    std::ranges::sort(list, {}, [&](const Troops& troops) {
        return std::pair{std::ranges::find(army.order, troops.type),
                         std::ranges::find(kBestFirst, troops.grade)};
    });
    army.ranks.reserve(kMaxElementsPerSide);
    for (const Troops& troops : list) {
        std::vector<Element>& part = troops.general ? army.generals : army.ranks;
        part.insert(part.end(), troops.count, {troops.type, troops.general, troops.grade});
        if (!troops.general) army.counts[ordinal(troops.type)] += troops.count;
    }
    return army;
}

/// Those that gain by a second rank stand two deep.
int natural_files(const Roster& army, const Rules& rules, TroopType type) {
    const int count = army.counts[ordinal(type)];
    return rules.troop(type).rear_support > 0 ? (count + 1) / 2 : count;
}

int natural_files(const Roster& army, const Rules& rules) {
    int files = 0;
    for (const TroopType type : army.order) files += natural_files(army, rules, type);
    return files;
}

/// Every `stride`th element from `first`, one behind another; then perhaps a skirmisher, and a general.
struct File {
    const Element* first;
    int stride;
    int depth;
    const Element* skirmisher = nullptr;
    const Element* general = nullptr;

    int size() const { return depth + (skirmisher != nullptr ? 1 : 0) + (general != nullptr ? 1 : 0); }
    const Element& operator[](int rank) const {
        if (rank < depth) return first[std::ptrdiff_t{rank} * stride];
        return rank == depth && skirmisher != nullptr ? *skirmisher : *general;
    }
};

struct Frontage {
    std::array<int, kMaxTypes> files{};  ///< By type.
    int supports = 0;                    ///< The Ps that stand behind other foot.
};

/// To fit `most` files, Ps leave the front first, and then the type with the widest front a file at a time.
Frontage fit(const Roster& army, const Rules& rules, int most) {
    Frontage front;
    if (army.ranks.empty()) return front;
    int foot = 0;
    for (const TroopType type : army.order) {
        front.files[ordinal(type)] = natural_files(army, rules, type);
        if (type != ps && !rules.troop(type).mounted) foot += front.files[ordinal(type)];
    }
    int excess = natural_files(army, rules) - most;
    // The other foot may yet lose half their files.
    front.supports = std::clamp(excess, 0, std::min(front.files[ordinal(ps)], foot / 2));
    front.files[ordinal(ps)] -= front.supports;
    for (excess -= front.supports; excess > 0; --excess) {
        int& widest = *std::ranges::max_element(front.files);
        widest = std::max(widest - 1, 1);
    }
    return front;
}

/// From left to right.
std::vector<File> form_files(const Roster& army, const Rules& rules, int most) {
    const Frontage front = fit(army, rules, most);
    SideList<File> outward;
    int foot = 0;
    const Element* next = army.ranks.data();
    for (const TroopType type : army.order) {
        int count = army.counts[ordinal(type)];
        int width = front.files[ordinal(type)];
        if (type == ps) {
            for (int file = 0; file < std::min(front.supports, foot); ++file, --count)
                outward[file].skirmisher = next++;
            width = std::min(std::max(width, 1), count);
        }
        for (int file = 0; file < width; ++file)
            outward.push_back({next + file, width, (count - file + width - 1) / width});
        if (!rules.troop(type).mounted) foot = outward.size();
        next += count;
    }
    std::vector<File> files(outward.size());
    for (int i = 0; i < outward.size(); ++i) files[from_the_middle(i, outward.size())] = outward[i];
    return files;
}

/// He takes a place in the line beside his own type, with at least `margin` files on each side of him, or
/// else follows the middle of his command.
void post_general(std::vector<File>& files, const Element& general, std::ptrdiff_t margin) {
    const auto middle = std::ssize(files) / 2;
    std::optional<std::ptrdiff_t> place;
    for (std::ptrdiff_t i = 0; i < std::ssize(files); ++i) {
        if (files[i][0].type == general.type && (!place || std::abs(i - middle) < std::abs(*place - middle)))
            place = i;
    }
    if (!place && !files.empty()) {
        files[middle].general = &general;
        return;
    }
    const std::ptrdiff_t beside = place.value_or(0);
    const std::ptrdiff_t at =
        std::clamp(beside + (beside > middle ? 1 : 0), margin, std::ssize(files) - margin);
    files.insert(files.begin() + at, {&general, 1, 1});
}

/// Cuts the line into a stretch for each general, of about equal weight.
std::vector<std::vector<File>> form_commands(const Roster& army, const std::vector<File>& files,
                                             const Rules& rules) {
    const auto weight = [&](const File& file) {
        int sum = 0;
        for (int rank = 0; rank < file.size(); ++rank) sum += weight_of(file[rank], rules);
        return sum;
    };
    int whole = 0;
    for (const Element& element : army.ranks) whole += weight_of(element, rules);
    const int count = static_cast<int>(army.generals.size());
    std::vector<std::vector<File>> commands(count);
    for (std::vector<File>& command : commands) command.reserve(files.size() + 1);
    for (int before = 0; const File& file : files) {
        commands[(2 * before + weight(file)) * count / (2 * whole)].push_back(file);
        before += weight(file);
    }
    for (int i = 0; i < count; ++i) {
        std::vector<File>& command = commands[from_the_middle(i, count)];
        // A lone general's loss may be the battle's, so he keeps to the middle third.
        const std::ptrdiff_t margin =
            count == 1 ? (std::ssize(command) + 1) / 3 : std::min<std::ptrdiff_t>(1, std::ssize(command) / 2);
        post_general(command, army.generals[i], rules.general_post == GeneralPost::inside ? margin : 0);
    }
    return commands;
}

std::string command_name(const std::string& army, std::size_t position, std::size_t count) {
    if (count == 1) return army + " centre";
    if (count > 3) return army + " " + std::to_string(position + 1);
    if (position == 0) return army + " left";
    return army + (position + 1 == count ? " right" : " centre");
}

/// Stands one army on its side of the table.
class Deployer {
  public:
    Deployer(const Scenario& scenario, Side side)
        : scenario_(scenario), side_(side), frame_(scenario.table, scenario.armies[side].edge) {
        for (const Terrain& feature : scenario.terrain) {
            if (feature.kind == TerrainKind::impassable) impassable_.emplace_back(feature.polygon);
            if (is_bad_going(feature.kind)) bad_going_.emplace_back(feature.polygon);
        }
    }

    std::vector<Command> deploy(const Roster& army, int enemy_files) const {
        const int room =
            frame_.width() / kBaseWidth - 2 * kOpenFlank - static_cast<int>(army.generals.size());
        const Rules& rules = scenario_.rules;
        // However narrow the enemy, it is no use standing much more than two deep.
        const int wanted = std::max(enemy_files + kOutflanking, static_cast<int>(army.ranks.size()) / 3);
        const std::vector<File> line = form_files(army, rules, std::min(room, wanted));
        const std::vector<std::vector<File>> stretches = form_commands(army, line, rules);
        int count = 0;
        for (const std::vector<File>& files : stretches) count += static_cast<int>(files.size());
        // Counting whole files from the middle lines each one up with an enemy's.
        int left = frame_.width() / 2 - count / 2 * kBaseWidth;
        if (left + count * kBaseWidth > frame_.width()) refuse("the line is wider than the table");

        std::vector<Command> commands;
        for (const std::vector<File>& files : stretches) {
            commands.push_back({command_name(army_name(), commands.size(), stretches.size()),
                                scenario_.armies[side_].doctrine, std::nullopt, std::nullopt,
                                stand(files, left)});
            left += static_cast<int>(files.size()) * kBaseWidth;
        }
        return commands;
    }

  private:
    [[noreturn]] void refuse(const std::string& fault) const {
        (Path(name_of(side_)) / "list")
            .refuse(fault, "enlarge the table, clear its ground, or shorten the list");
    }

    std::string army_name() const {
        const std::string& name = scenario_.armies[side_].name;
        if (!name.empty() && name != scenario_.armies[enemy_of(side_)].name) return name;
        return std::string(kUnnamedArmies[side_]);
    }

    int depth_of(const Element& element) const { return scenario_.rules.troop(element.type).depth; }

    /// As far forward as it may stand, clear of impassable ground.
    int front_of(const File& file, int left) const {
        int depth = 0;
        for (int rank = 0; rank < file.size(); ++rank) depth += depth_of(file[rank]);
        for (int front = frame_.front(); front >= depth; front -= kBaseWidth / 4) {
            const auto in_the_way = [&](const Region& region) {
                return region.swept_by(frame_.box({left, front - depth, left + kBaseWidth, front}), {});
            };
            if (std::ranges::none_of(impassable_, in_the_way)) return front;
        }
        refuse("there is no room to deploy it");
    }

    /// 2 for mounted, 1 for foot that it hampers, and otherwise 0.
    int dread_of_bad_going(const File& file) const {
        const Troop& troop = scenario_.rules.troop(file[0].type);
        return (troop.mounted ? 1 : 0) + (troop.hampered ? 1 : 0);
    }

    /// A change of places could take a general to the end of the line.
    bool keeps_its_place(const File& file) const {
        return scenario_.rules.general_post == GeneralPost::inside && file[file.size() - 1].general;
    }

    bool faces_bad_going(int left) const {
        const int across = left + kBaseWidth / 2;
        const Segment way{frame_.at(across, frame_.front()),
                          frame_.at(across, frame_.depth() - frame_.front() - kLastStretch)};
        return std::ranges::any_of(bad_going_, [&](const Region& region) { return region.meets(way); });
    }

    /// Where each file's left edge goes. One that faces bad going changes places with a hardier one that does
    /// not.
    SideList<int> places_of(std::span<const File> files, int left) const {
        SideList<int> places;
        SideList<bool> bad;
        for (std::size_t i = 0; i < files.size(); ++i, left += kBaseWidth) {
            places.push_back(left);
            bad.push_back(faces_bad_going(left));
        }
        for (const int dread : {2, 1}) {
            for (int i = 0; i < places.size(); ++i) {
                if (!bad[i] || dread_of_bad_going(files[i]) != dread || keeps_its_place(files[i])) continue;
                const auto fitness = [&](int j) {
                    return std::pair{dread_of_bad_going(files[j]), std::abs(j - i)};
                };
                int best = i;
                for (int j = 0; j < places.size(); ++j) {
                    if (!bad[j] && !keeps_its_place(files[j]) && fitness(j) < fitness(best)) best = j;
                }
                std::swap(places[i], places[best]);
                std::swap(bad[i], bad[best]);
            }
        }
        return places;
    }

    /// A line for each element, rank by rank.
    std::vector<Line> stand(std::span<const File> files, int left) const {
        const SideList<int> places = places_of(files, left);
        SideList<int> fronts;
        int ranks = 0;
        for (const File& file : files) {
            fronts.push_back(front_of(file, places[fronts.size()]));
            ranks = std::max(ranks, file.size());
        }
        std::vector<Line> lines;
        lines.reserve(files.size() * ranks);
        for (int rank = 0; rank < ranks; ++rank) {
            for (int i = 0; i < fronts.size(); ++i) {
                if (rank >= files[i].size()) continue;
                lines.push_back(
                    {{files[i][rank]}, frame_.at(places[i] + kBaseWidth / 2, fronts[i]), frame_.forward()});
                fronts[i] -= depth_of(files[i][rank]);
            }
        }
        return lines;
    }

    const Scenario& scenario_;
    Side side_;
    Frame frame_;
    std::vector<Region> impassable_;
    std::vector<Region> bad_going_;
};

int widest_line(const Army& army) {
    std::size_t files = 0;
    for (const Command& command : army.commands) {
        std::size_t widest = 0;
        for (const Line& line : command.lines) widest = std::max(widest, line.elements.size());
        files += widest;
    }
    return static_cast<int>(files);
}

}  // namespace

void arrange(Scenario& scenario, Dice* dice) {
    if (scenario.landscape && dice != nullptr) {
        scenario.terrain = roll_terrain(scenario.rules.landscapes[ordinal(*scenario.landscape)],
                                        Frame(scenario.table, scenario.armies[attacker].edge), *dice);
    }
    BySide<std::optional<Roster>> rosters;
    BySide<int> files{};
    for (const Side side : kSides) {
        const Army& army = scenario.armies[side];
        files[side] = widest_line(army);
        if (army.list.empty()) continue;
        check(army.list, Path(name_of(side)) / "list");
        files[side] =
            natural_files(rosters[side].emplace(roster_of(army.list, scenario.rules)), scenario.rules);
    }
    for (const Side side : kSides) {
        if (const std::optional<Roster>& army = rosters[side])
            scenario.armies[side].commands = Deployer(scenario, side).deploy(*army, files[enemy_of(side)]);
    }
}

}  // namespace aleator::dba
