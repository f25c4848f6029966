// An army list becomes one line of battle: heavy foot in the middle, then light foot, and mounted at the
// ends.
#include "core/dba/arrange.hpp"

#include <span>
#include <string>

#include "core/dba/ground.hpp"
#include "core/dba/landscape.hpp"
#include "core/dba/lists.hpp"
#include "core/refusal.hpp"

namespace aleator::dba {
namespace {

using enum TroopType;

constexpr std::array kCentreOutward{pk, bd, sp, el, wb, hd, wwg, art, bw, ax, ps, sch, kn, cm, cv, lh};
constexpr std::array kBestFirst{Grade::superior, Grade::ordinary, Grade::fast, Grade::inferior};
/// How many files wider than the enemy a line is made. More would be too far out to fight.
constexpr int kOutflanking = 4;
/// The files' worth of table that is left open at each end.
constexpr int kOpenFlank = 2;

/// A list's elements, by their place in the line.
struct Muster {
    std::vector<Element> ranks;  ///< From the centre outward, and the best of a type first.
    std::vector<Element> generals;
    std::array<int, kTroopTypeNames.size()> counts{};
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

Muster muster(const ArmyList& given, const Rules& rules) {
    ArmyList list = with_generals(given, rules);
    std::ranges::sort(list, {}, [](const Troops& troops) {
        return std::pair{std::ranges::find(kCentreOutward, troops.type),
                         std::ranges::find(kBestFirst, troops.grade)};
    });
    Muster army;
    army.ranks.reserve(kMaxElementsPerSide);
    for (const Troops& troops : list) {
        std::vector<Element>& part = troops.general ? army.generals : army.ranks;
        part.insert(part.end(), troops.count, {troops.type, troops.general, troops.grade});
        if (!troops.general) army.counts[ordinal(troops.type)] += troops.count;
    }
    return army;
}

/// Those that gain by a second rank stand two deep.
int natural_files(const Muster& army, const Rules& rules, TroopType type) {
    const int count = army.counts[ordinal(type)];
    return rules.troop(type).rear_support > 0 ? (count + 1) / 2 : count;
}

int natural_files(const Muster& army, const Rules& rules) {
    int files = 0;
    for (const TroopType type : kCentreOutward) files += natural_files(army, rules, type);
    return files;
}

/// Every `stride`th element from `first`, one behind another; perhaps with a general behind them.
struct File {
    const Element* first;
    int stride;
    int depth;
    const Element* general = nullptr;

    int size() const { return depth + (general != nullptr ? 1 : 0); }
    const Element& operator[](int rank) const {
        return rank < depth ? first[std::ptrdiff_t{rank} * stride] : *general;
    }
};

/// From left to right. To fit `most` files, the type with the widest front gives up a file at a time.
std::vector<File> form_files(const Muster& army, const Rules& rules, int most) {
    std::array<int, kTroopTypeNames.size()> widths{};
    for (const TroopType type : kCentreOutward) widths[ordinal(type)] = natural_files(army, rules, type);
    for (int excess = natural_files(army, rules) - most; excess > 0; --excess) {
        int& widest = *std::ranges::max_element(widths);
        widest = std::max(widest - 1, 1);
    }
    std::vector<File> files;
    files.reserve(kMaxElementsPerSide);
    const Element* next = army.ranks.data();
    for (const TroopType type : kCentreOutward) {
        const int count = army.counts[ordinal(type)];
        const int width = widths[ordinal(type)];
        for (int file = 0; file < width; ++file) {
            files.insert(files.size() % 2 == 0 ? files.end() : files.begin(),
                         {next + file, width, (count - file + width - 1) / width});
        }
        next += count;
    }
    return files;
}

/// He takes a place in the line beside his own type, or else follows the middle of his command.
void post_general(std::vector<File>& files, const Element& general) {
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
    files.insert(files.begin() + beside + (beside > middle ? 1 : 0), {&general, 1, 1});
}

/// Cuts the line into a stretch for each general, of about equal weight.
std::vector<std::vector<File>> form_commands(const Muster& army, const std::vector<File>& files,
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
        post_general(commands[count / 2 + (i % 2 == 0 ? i / 2 : -(i + 1) / 2)], army.generals[i]);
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
        }
    }

    std::vector<Command> deploy(const Muster& army, int enemy_files) const {
        const int room =
            frame_.width() / kBaseWidth - 2 * kOpenFlank - static_cast<int>(army.generals.size());
        const Rules& rules = scenario_.rules;
        // However narrow the enemy, it is no use standing much more than two deep.
        const int wanted = std::max(enemy_files + kOutflanking, static_cast<int>(army.ranks.size()) / 3);
        const std::vector<File> line = form_files(army, rules, std::min(room, wanted));
        const std::vector<std::vector<File>> stretches = form_commands(army, line, rules);
        int left = frame_.width() / 2;
        for (const std::vector<File>& files : stretches)
            left -= static_cast<int>(files.size()) * kBaseWidth / 2;
        if (left < 0) refuse("the line is wider than the table");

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
        return side_ == attacker ? "Attacker" : "Defender";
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

    /// A line for each element, rank by rank.
    std::vector<Line> stand(std::span<const File> files, int left) const {
        SideList<int> fronts;
        int ranks = 0;
        for (const File& file : files) {
            fronts.push_back(front_of(file, left + fronts.size() * kBaseWidth));
            ranks = std::max(ranks, file.size());
        }
        std::vector<Line> lines;
        lines.reserve(files.size() * ranks);
        for (int rank = 0; rank < ranks; ++rank) {
            for (int i = 0; i < fronts.size(); ++i) {
                if (rank >= files[i].size()) continue;
                const Point at = frame_.at(left + i * kBaseWidth + kBaseWidth / 2, fronts[i]);
                lines.push_back({{files[i][rank]}, at, frame_.forward()});
                fronts[i] -= depth_of(files[i][rank]);
            }
        }
        return lines;
    }

    const Scenario& scenario_;
    Side side_;
    Frame frame_;
    std::vector<Region> impassable_;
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
    BySide<std::optional<Muster>> musters;
    BySide<int> files{};
    for (const Side side : kSides) {
        const Army& army = scenario.armies[side];
        files[side] = widest_line(army);
        if (army.list.empty()) continue;
        check(army.list, Path(name_of(side)) / "list");
        files[side] = natural_files(musters[side].emplace(muster(army.list, scenario.rules)), scenario.rules);
    }
    for (const Side side : kSides) {
        if (const std::optional<Muster>& army = musters[side])
            scenario.armies[side].commands = Deployer(scenario, side).deploy(*army, files[enemy_of(side)]);
    }
}

}  // namespace aleator::dba
