#pragma once

#include "destruction/cluster.h"

#include <array>
#include <span>
#include <vector>

namespace cairn::detail {

// Plays a blow through loose and glued parts, in the instant that it lasts, so nothing moves.
//
// Glue is rigid up to its strength, then yields, and breaks once it has slipped by its toughness over its strength.
// A crack is full of dust, and only pushes. Each sub-step is short enough for the fastest slip to take several. So a
// quick blow breaks what it strikes before the rest of a wall has felt it, and every crack is paid for in energy.
class BlowSolver {
public:
    // In the world's axes. An immovable one has no inverse mass.
    struct Node {
        Twist velocity;
        float inverseMass;
        Symmetric3 inverseInertia;
    };

    // A bond, or with no area a point of contact.
    struct Tie {
        std::array<uint, 2> nodes;
        std::array<Vec3, 2> arms;
        Vec3 normal;  // from the first node to the second
        Vec3 along;
        float friction;
        float halfLength = 0, halfWidth = 0;
        float pull = 0;  // the force that the glue bears
        float give = 0;  // the slip that is left before it breaks
    };

    uint AddNode(const Node& node);
    uint AddTie(const Tie& tie);
    // Changes a node's velocity at the start.
    void Knock(uint node, const Twist& impulse);
    // Adds to every node's.
    void Carry(const Vec3& velocity);

    // It ends by this many seconds, at the latest.
    void Solve(float longest);

    [[nodiscard]] const Twist& VelocityOf(uint node) const { return m_Nodes[node].velocity; }
    [[nodiscard]] bool IsBroken(uint tie) const { return m_Ties[tie].pull == 0; }
    [[nodiscard]] uint NodeCount() const { return static_cast<uint>(m_Nodes.size()); }

private:
    struct Row {
        Vec3 push;                  // along which it acts; 0 for a couple
        std::array<Vec3, 2> turns;  // its moment about each node
        std::array<Vec3, 2> spins;  // and the spin that it gives each
        float yield, mass;          // each the other's inverse, or 0
        float impulse;              // in one sub-step
    };

    // The rows of a tie that the blow has reached: the normal, the tangents, and couples about all three.
    struct Strained {
        uint tie;
        std::array<Row, 6> rows;
    };

    // What a pass has found of a tie.
    struct Slip {
        float before = 0;  // the fastest that it was giving way
        float after = 0;   // and that its glue still is, because it can bear no more
    };

    [[nodiscard]] float SpeedOf(const Tie& tie) const;
    [[nodiscard]] Row MakeRow(const Tie& tie, const Vec3& push, const Vec3& couple) const;
    void Spread(float leastSpeed);
    Slip Relax(Strained& strained, float time);

    std::vector<Node> m_Nodes;
    std::vector<Tie> m_Ties;
    std::vector<uint> m_Calm;  // the ties that are not strained
    std::vector<Strained> m_Strained;
};

}  // namespace cairn::detail
