#include "core/dba/players/options.hpp"

#include "core/dba/players/openings.hpp"

namespace aleator::dba::inline ALEATOR_DBA_ROOM {

std::vector<Order> manoeuvres_of(const Group& group) {
    std::vector<Order> orders;
    orders.push_back(Order::ahead(group.members, group.move));
    orders.push_back(Order::ahead(group.members, group.move / 2));
    orders.push_back(Order::about(group.members));
    for (const Direction side : flanks_of(group.facing)) {
        orders.push_back(Order::wheel(group.members, side));
        for (const bool turning : {false, true})
            orders.push_back(
                (group.is_one_file() ? Order::line : Order::column)(group.members, side, turning));
    }
    return orders;
}

std::vector<Order> attacks_by(const Battlefield& field, int id, const ElementSet& enemies) {
    std::vector<Order> orders;
    const Pose& pose = field.pose(id);
    const int move = field.unit(id).move;
    for (const int enemy : field.near(grown(pose.box, move)) & enemies) {
        for_each_opening(field, id, enemy, [&](const Opening& opening) {
            const auto is_known = [&](const Order& order) { return order.to == opening.pose; };
            if (corner_travel(pose, opening.pose, field.rules().slide) <= squared(move) &&
                field.is_free(opening.pose.box, {id}) && std::ranges::none_of(orders, is_known))
                orders.push_back(Order::single(id, opening.pose));
        });
    }
    if ((field.positions.touching(id) & enemies).any()) {
        for (const Direction side : flanks_of(pose.facing)) orders.push_back(Order::onto_flank(id, side));
    }
    return orders;
}

std::vector<Order> steps_of(const Battlefield& field, int id) {
    std::vector<Order> orders;
    const Pose& pose = field.pose(id);
    for (const Direction way : kDirections) {
        const int pace = pace_toward(field, id, pose.box, way);
        const int slant = pace * 7 / 10;
        orders.push_back(Order::single(id, shifted(pose, way, pace)));
        orders.push_back(Order::single(id, shifted(pose, toward(way, slant) + toward(right_of(way), slant))));
        if (way != pose.facing)
            orders.push_back(Order::single(id, pose_around(middle(pose.box), way, pose.depth())));
    }
    return orders;
}

std::vector<Order> options_for(const Battlefield& field, int id) {
    std::vector<Order> moves;
    const Group group = field.positions.group_of(id, field.free_to_move() - field.halted);
    if (group.size > 1 && group.members.first() == id) moves = manoeuvres_of(group);
    std::ranges::copy(steps_of(field, id), std::back_inserter(moves));
    std::vector<Order> orders = attacks_by(field, id, field.board->enemies_of(id));
    for (const Order& move : moves) {
        // A march leaves it free to march again, so it is never the worse of the two.
        orders.push_back(move.marching(is_legal(field, move.marching())));
    }
    return orders;
}

}  // namespace aleator::dba::inline ALEATOR_DBA_ROOM
