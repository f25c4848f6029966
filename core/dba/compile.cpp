// Checks a scenario, and turns it into plain numbers.
#include <memory>
#include <string>

#include "core/common/game.hpp"
#include "core/common/path.hpp"
#include "core/dba/arrange.hpp"
#include "core/dba/lists.hpp"
#include "core/dba/setup.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {
namespace {

std::string text(std::initializer_list<int> numbers) {
    std::string list;
    for (const int number : numbers) list.append(list.empty() ? "[" : ", ").append(std::to_string(number));
    return list.append("]");
}

std::string text(const Rect& rect) { return text({rect.x0, rect.y0, rect.x1, rect.y1}); }
std::string in_quotes(const std::string& name) { return std::string(1, '"').append(name).append(1, '"'); }

void weigh_matchups(Board& board) {
    IdSet<64> types;
    for (const Unit& unit : board.units) types.add(static_cast<int>(unit.type));
    Fight fight;
    fight.fighters[0].charging = true;
    for (const int own : types) {
        for (const int other : types) {
            fight.fighters[0].type = static_cast<TroopType>(own);
            fight.fighters[1].type = static_cast<TroopType>(other);
            const int lead = rate(board.rules, fight, 0).sum() - rate(board.rules, fight, 1).sum();
            board.matchups[own][other] =
                static_cast<std::int16_t>(2 * lead + quick_kill_worth(board.rules, fight));
        }
    }
}

void check_orders(const Army& army, const Path& path) {
    if (!army.list.empty()) check_ranges(army.doctrine, path / "doctrine");
    for (std::size_t at = 0; const Command& command : army.commands) {
        check_ranges(command.doctrine, path / "commands" / at / "doctrine");
        check_ranges(command.wait, path / "commands" / at++ / "wait");
    }
}

class Compiler {
  public:
    Compiler(const Scenario& scenario, Setup& setup) : scenario_(scenario), setup_(setup) {}

    void check_setting() && {
        validate(scenario_.rules);
        check_ranges(scenario_.table, Path("table"));
        check_table();
        if (scenario_.landscape && !scenario_.terrain.empty())
            Path("landscape")
                .refuse("the terrain is given too", "keep terrain to fix it, or landscape to roll for it");
        for (const Side side : kSides) {
            if (!scenario_.armies[side].list.empty()) check_room_for_list(side);
            check_orders(scenario_.armies[side], Path(name_of(side)));
            if (const double effort = scenario_.effort[side]; effort < kLeastEffort || effort > kMostEffort)
                (Path("effort") / name_of(side)).refuse("it is out of range", "use 0.01 to 1,000");
        }
    }

    void run() && {
        clear();
        board().rules = scenario_.rules;
        if (!scenario_.roll_for_first) setup_.first = scenario_.first;
        board().max_bounds = scenario_.max_bounds;
        Path("max_bounds").require_between(scenario_.max_bounds, 1, kMaxBounds);
        check_table();
        board().ground.lay(scenario_.terrain, board().table);
        for (std::size_t i = 0; i < scenario_.pits.size(); ++i) add_pits(scenario_.pits[i], Path("pits") / i);
        board().marker_index.build(board().table, MarkerSet::below(board().markers.size()),
                                   [&](int id) { return board().markers[id]; });
        for (const Side side : kSides) add_army(side);
        for (std::size_t command = 0; command < sources_.size(); ++command) link_wait(command);
        for (std::size_t command = 0; command < sources_.size(); ++command) refuse_circle(command);
        weigh_matchups(board());
    }

  private:
    /// Where a command stands in the scenario.
    struct Source {
        const Command* command;
        Side side;
        std::size_t position;

        std::string path() const { return (Path(name_of(side)) / "commands" / position).text(); }
    };

    Board& board() { return setup_.board; }

    /// A campaign compiles for every battle, and a `Setup` is too large to make afresh each time.
    void clear() {
        setup_.first.reset();
        setup_.pits.clear();
        setup_.briefs.clear();
        board().units.clear();
        board().commands.clear();
        board().markers.clear();
        board().armies = {};
        board().shooters = board().skirmishers = board().mounted = {};
        board().longest_range = board().longest_move = 0;
        board().shortest_move = kFar;
        line_of_.reserve(kMaxElements);
    }

    [[noreturn]] void refuse_off_table(const Path& path, const std::string& what) {
        path.refuse(what + " is off the table", "keep it within " + text(rect_of(board().table)));
    }

    void require_on_table(Point point, const Path& path) {
        const Rect table = rect_of(board().table);
        if (point.x < 0 || point.y < 0 || point.x > table.x1 || point.y > table.y1) {
            refuse_off_table(path, text({point.x, point.y}));
        }
    }

    std::optional<Box> area(const std::optional<Rect>& rect, const Path& path) {
        if (!rect) return std::nullopt;
        if (rect->x0 >= rect->x1 || rect->y0 >= rect->y1) {
            path.refuse(text(*rect) + " is empty", "give [x0, y0, x1, y1] with x0 < x1 and y0 < y1");
        }
        require_on_table({rect->x0, rect->y0}, path);
        require_on_table({rect->x1, rect->y1}, path);
        return box_of(*rect);
    }

    void check_table() {
        const Table& table = scenario_.table;
        board().table = box_of(Rect{0, 0, table.width, table.depth});
        board().objective = area(scenario_.objective, Path("objective"));
        Path("terrain").require_count(scenario_.terrain.size(), 0, kMaxTerrain, "features");
        for (std::size_t i = 0; i < scenario_.terrain.size(); ++i)
            check_feature(scenario_.terrain[i], Path("terrain") / i);
    }

    /// An army that is given as a list needs its half of the table to itself.
    void check_room_for_list(Side side) {
        const Army& army = scenario_.armies[side];
        const Army& enemy = scenario_.armies[enemy_of(side)];
        const Path path(name_of(side));
        const Path enemy_path(name_of(enemy_of(side)));
        if (!army.commands.empty()) (path / "list").refuse("commands are given too", "keep one or the other");
        if (army.edge != opposite(enemy.edge)) {
            (path / "edge")
                .refuse("a list deploys only opposite its enemy",
                        "use " + in_quotes(std::string(kNames<Direction>[ordinal(opposite(enemy.edge))])));
        }
        for (std::size_t i = 0; i < enemy.commands.size(); ++i) {
            for (const Line& line : enemy.commands[i].lines) {
                require_on_table(line.at, enemy_path / "commands" / i);
                if (along(line.at, army.edge) <= centre(board().table)[army.edge]) continue;
                (enemy_path / "commands" / i)
                    .refuse(
                        "it stands in the half where the " + std::string(name_of(side)) + "'s list deploys",
                        "move it into its own half");
            }
        }
    }

    void check_feature(const Terrain& feature, const Path& path) {
        const std::vector<Point>& polygon = feature.polygon;
        path.require_count(polygon.size(), 3, kMaxPolygonPoints, "corners");
        for (const Point point : polygon) require_on_table(point, path);
        Wide twice_area = 0;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            twice_area += cross(polygon[i], polygon[(i + 1) % polygon.size()]);
        }
        if (twice_area == 0) path.refuse("it has no area", "list its corners in order round its edge");
        if (feature.kind == TerrainKind::hill && !feature.crest) {
            path.refuse("a hill has no crest", "add crest = [[x, y], [x, y]]");
        }
        if (!feature.crest) return;
        if (feature.kind != TerrainKind::hill) {
            (path / "crest")
                .refuse(
                    "only a hill has a crest, and this is " + in_quotes(std::string(name_of(feature.kind))),
                    "remove it, or lay a hill under this feature");
        }
        for (const Point end : {feature.crest->from, feature.crest->to})
            require_on_table(end, path / "crest");
        if (!Region(polygon).meets(*feature.crest))
            (path / "crest").refuse("the crest misses its hill", "move it onto the hill");
    }

    void add_pits(const Pits& pits, const Path& path) {
        std::vector<Box>& markers = board().markers;
        (path / "markers")
            .require_count(markers.size() + pits.markers.size(), 0, kMaxMarkers, "markers in all");
        const int first = static_cast<int>(markers.size());
        const int laid = static_cast<int>(pits.markers.size());
        PitDeal deal{pits.owner, MarkerSet::below(first + laid) - MarkerSet::below(first), 0, {}};
        for (std::size_t i = 0; i < pits.markers.size(); ++i)
            lay_marker(pits.markers[i], path / "markers" / i);

        if (const int* count = std::get_if<int>(&pits.real)) {
            if (*count < 0 || *count > laid) {
                (path / "real")
                    .refuse(std::to_string(*count) + " real pits among " + std::to_string(laid) + " markers",
                            "use 0 to " + std::to_string(laid) + ", or add markers");
            }
            deal.real = *count;
        } else {
            for (const int marker : std::get<std::vector<int>>(pits.real)) {
                (path / "real").require_between(marker, 0, laid - 1);
                if (deal.fixed.has(first + marker)) {
                    (path / "real")
                        .refuse("marker " + std::to_string(marker) + " is listed twice", "list it once");
                }
                deal.fixed.add(first + marker);
                ++deal.real;
            }
        }
        setup_.pits.push_back(deal);
    }

    void lay_marker(Point corner, const Path& path) {
        require_on_table(corner, path);
        const Box box = box_of(Rect{corner.x, corner.y, corner.x + kMarkerWidth, corner.y + kMarkerDepth});
        if (!contains(board().table, box)) refuse_off_table(path, "the marker at " + text(rect_of(box)));
        if (std::ranges::any_of(board().markers, [&](Box other) { return overlaps(box, other); })) {
            path.refuse("the marker at " + text(rect_of(box)) + " overlaps another", "move one of them");
        }

        board().markers.push_back(box);
    }

    void add_army(Side side) {
        const Army& army = scenario_.armies[side];
        const Path path(name_of(side));
        Host& host = board().armies[side];
        host.edge = army.edge;
        host.first_command = static_cast<int>(sources_.size());
        host.last_command = static_cast<int>(sources_.size() + army.commands.size()) - 1;
        host.escape = area(army.escape, path / "escape");
        if (host.escape && contains(grown(board().table, -1), *host.escape)) {
            (path / "escape")
                .refuse(text(rect_of(*host.escape)) + " reaches no table edge", "extend it to one");
        }
        (path / "commands").require_count(army.commands.size(), 1, kMaxCommandsPerSide, "commands");
        std::size_t elements = 0;
        for (const Command& command : army.commands) {
            for (const Line& line : command.lines) elements += line.elements.size();
        }
        if (elements > 0) path.require_count(elements, 1, kMaxElementsPerSide, "elements");
        for (std::size_t i = 0; i < army.commands.size(); ++i) {
            sources_.push_back({&army.commands[i], side, i});
            add_command(army.commands[i], side, path / "commands" / i);
        }
    }

    void add_command(const Command& command, Side side, const Path& path) {
        if (command.name.empty()) (path / "name").refuse("the name is empty", "name the command");
        if (const std::size_t first = find_command(command.name); first + 1 != sources_.size()) {
            (path / "name")
                .refuse(in_quotes(command.name) + " is also the name of " + sources_[first].path(),
                        "give each command its own name");
        }
        if (command.ammunition) (path / "ammunition").require_between(*command.ammunition, 0, kMaxBounds);
        const Path army(name_of(side));
        check_doctrine(command.doctrine, side,
                       (scenario_.armies[side].list.empty() ? path : army) / "doctrine");
        board().commands.push_back({.members = {}, .side = side, .ammunition = command.ammunition});
        setup_.briefs.emplace_back().doctrine = command.doctrine;
        for (std::size_t i = 0; i < command.lines.size(); ++i)
            deploy(command.lines[i], i, path / "lines" / i);
        if (board().commands.back().general == kNobody) {
            path.refuse(in_quotes(command.name) + " has no general", "mark one of its elements with *");
        }
    }

    void check_doctrine(const Doctrine& doctrine, Side side, const Path& path) {
        if (doctrine.name == DoctrineName::withdraw && !board().armies[side].escape) {
            path.refuse("\"withdraw\" has nowhere to go",
                        "add " + std::string(name_of(side)) + ".escape = [x0, y0, x1, y1]");
        }
    }

    void deploy(const Line& line, std::size_t position, const Path& path) {
        if (line.elements.empty()) path.refuse("it has no elements", "list some, or remove the line");
        require_on_table(line.at, path);
        const Direction left = left_of(line.facing);
        int edge = along(line.at, left) + static_cast<int>(line.elements.size()) * kBaseWidth / 2;
        for (const Element& element : line.elements) {
            const int depth = board().rules.troop(element.type).depth;
            const Pose pose = pose_at(line.facing, along(line.at, line.facing), left, edge, depth);
            if (!is_between_lists()) check_place(element, pose.box, path);
            add_unit(element, pose, path);
            line_of_.push_back(position);
            edge -= kBaseWidth;
        }
    }

    /// If so, `arrange` has found a place for every element.
    bool is_between_lists() const {
        return !scenario_.armies[attacker].list.empty() && !scenario_.armies[defender].list.empty();
    }

    void check_place(const Element& element, const Box& box, const Path& path) {
        const auto subject = [&] {
            return "the " + std::string(board().rules.name_of(element.type)) + " of " +
                   in_quotes(sources_.back().command->name) + " at " + text(rect_of(box));
        };
        if (!contains(board().table, box)) refuse_off_table(path, subject());
        if (board().ground.impassable(box))
            path.refuse(subject() + " is on impassable ground", "move the line");
        for (std::size_t id = 0; id < board().units.size(); ++id) {
            const Unit& other = board().units[id];
            if (!overlaps(box, other.start.box)) continue;
            path.refuse(subject() + " overlaps " + text(rect_of(other.start.box)) + " in " +
                            sources_[other.command].path() + ".lines." + std::to_string(line_of_[id]),
                        "move one of the lines");
        }
    }

    void add_unit(const Element& element, const Pose& pose, const Path& path) {
        const int id = static_cast<int>(board().units.size());
        Corps& corps = board().commands.back();
        if (element.general && std::exchange(corps.general, id) != kNobody) {
            path.refuse(in_quotes(sources_.back().command->name) + " has a second general",
                        "mark only one with *");
        }
        const Troop& troop = board().rules.troop(element.type);
        const int haste = element.grade == Grade::fast ? board().rules.grades.fast_move : 0;
        const int weight = weight_of(element, board().rules);
        board().units.push_back({pose, element.type, element.grade, corps.side, element.general,
                                 static_cast<int>(sources_.size()) - 1, troop.move + haste,
                                 troop.bad_going_move + haste, weight});
        corps.weight += weight;
        board().armies[corps.side].weight += weight;
        corps.members.add(id);
        ++corps.size;
        board().armies[corps.side].members.add(id);
        ++board().armies[corps.side].size;
        board().longest_range = std::max(board().longest_range, troop.range);
        board().longest_move = std::max(board().longest_move, troop.move + haste);
        board().shortest_move = std::min(board().shortest_move, troop.move + haste);
        board().shooters.set(id, troop.range > 0);
        board().skirmishers.set(id, troop.skirmisher);
        board().mounted.set(id, troop.mounted);
    }

    std::size_t find_command(const std::string& name) const {
        const auto named = [&](const Source& source) { return source.command->name == name; };
        return std::ranges::find_if(sources_, named) - sources_.begin();
    }

    void link_wait(std::size_t command) {
        const std::optional<Wait>& wait = sources_[command].command->wait;
        if (!wait) return;
        const std::string where = sources_[command].path() + ".wait";
        const Path path(where);
        if (!wait->command && !wait->bound) path.refuse("it waits for nothing", "give a command or a bound");
        Brief& brief = setup_.briefs[command];
        brief.waits = true;
        brief.awaited_status = wait->status;
        brief.awaited_bound = wait->bound;
        if (!wait->command) return;
        const std::size_t awaited = find_command(*wait->command);
        if (awaited == sources_.size()) {
            std::string names;
            for (const Source& source : sources_)
                names += (names.empty() ? "" : ", ") + in_quotes(source.command->name);
            (path / "command")
                .refuse("no command is named " + in_quotes(*wait->command), "use one of " + names);
        }
        brief.awaited_command = static_cast<int>(awaited);
    }

    void refuse_circle(std::size_t command) const {
        std::optional<int> next = setup_.briefs[command].awaited_command;
        if (!next) return;
        std::string chain = in_quotes(sources_[command].command->name);
        for (std::size_t step = 0; next && step < sources_.size(); ++step) {
            chain += " waits for " + in_quotes(sources_[*next].command->name);
            if (std::cmp_equal(*next, command)) {
                const std::string where = sources_[command].path() + ".wait.command";
                Path(where).refuse(chain + ", in a circle",
                                   "let one of them start, or wait for a bound alone");
            }
            next = setup_.briefs[*next].awaited_command;
        }
    }

    const Scenario& scenario_;
    Setup& setup_;
    std::vector<Source> sources_;
    std::vector<std::size_t> line_of_;  ///< For each element, the position of its line in its command.
};

}  // namespace

void check_setting(const Scenario& scenario) {
    const auto unused = std::make_unique<Setup>();
    Compiler(scenario, *unused).check_setting();
}

void compile(const Scenario& scenario, Setup& setup) { Compiler(scenario, setup).run(); }

void roll_setup(Scenario scenario, Setup& setup, Dice& dice) {
    arrange(scenario, &dice);
    compile(scenario, setup);
    setup.rolled_terrain = std::move(scenario.terrain);
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
