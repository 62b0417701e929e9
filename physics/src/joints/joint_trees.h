#pragma once

#include "dynamics/batch.h"
#include "joints/jointed_body.h"
#include "joints/joints.h"

#include <array>
#include <span>

namespace cairn::detail {

// An exact solve for joints that bear too much to be solved one at a time, such as a chain under a wrecking ball.
//
// It eliminates the joints of each such group from the leaves inward and substitutes back, in time linear in their
// number (Baraff, "Linear-Time Dynamics using Lagrange Multipliers", 1996). A group with a loop of firm joints is left
// out: its rows may be redundant, and if only a tree of them were rigid, that tree would take all the load. Contacts
// with what does not move are solved with the tree, so that a loaded chain can lie over a bar.
class JointTrees {
public:
    // The impulse and its moment on A, and on B, for a unit of a row's.
    using Push = std::array<std::array<float, 6>, 2>;
    static Push PushOf(const Vec3& linear, const Vec3& angularA, const Vec3& angularB) {
        return {{{-linear.x, -linear.y, -linear.z, -angularA.x, -angularA.y, -angularA.z},
                 {linear.x, linear.y, linear.z, angularB.x, angularB.y, angularB.z}}};
    }

    // One of a joint's rows, as AxisRow describes it.
    struct Row {
        uint owner;  // the same for one joint's rows, or one contact's
        std::array<uint, 2> places;
        Push push;
        float target, give, low, high;
        float most;  // the largest impulse that its bodies are stable under
        float* impulse;
        float* total;  // that of its coordinate, if that is another number
    };

    // One point of a contact, as ConstraintPoint describes it.
    struct Footing {
        uint contact;
        std::array<uint, 2> places;
        Push push;
        float mass, slack;
        const float* gap;
        float* impulse;
        uint tree = 0, turn = 0;
    };

    // Chooses the trees for one step.
    void Plan(const Batch& batch, Joints& joints);

    // Whether the contact is between a tree and something that is not dynamic. Its points are then to be added.
    [[nodiscard]] bool StandsOn(const BatchLink& contact);
    void AddFooting(Footing footing);
    void SortFootings();

    [[nodiscard]] uint Count() const { return m_TreeEnds.Size(); }
    // Indices of the batch's joints, in the order that their rows must come in.
    [[nodiscard]] std::span<const uint> LinksOf(uint tree) const;

    // Starts the rows with those of the footings. The caller adds those of the joints.
    void BeginRows(uint tree, float inverseH, float pushRate);
    Array<Row>& Rows() { return m_Rows; }
    // Meets the targets of one tree's rows, as far as their bounds allow.
    void Solve(const Array<JointedBody>& bodies, Array<TwistRows>& velocities);

private:
    using Vector = std::array<double, 6>;  // linear, then angular

    // How far some joints would sag if solved one at a time, as a share of what is allowed.
    struct Sag {
        float worst = 0;
        float summed = 0;  // over the slender ones
        uint joints = 0;
        void Add(const Sag& other);
        [[nodiscard]] bool IsTooMuch() const { return joints > 1 && Max(worst, summed) > 1; }
    };

    // A body, by place.
    struct Vertex {
        uint group, tree;  // parents in two union-finds: of all joints, and of those taken into trees
        uint degree = 0,
             links = 0;  // how many of those join it to dynamic bodies, and the exclusive or of their indices
        Sag sag{};       // of a group's root
        bool hard = false, looped = false;  // likewise
        bool grounded = false;              // of a tree's root
        uint index = kNone;                 // likewise
    };

    // The same, in a solve. The first two are as the rows eliminated so far leave the body.
    struct Node {
        std::array<Vector, 6> inverseMass;
        Vector velocity;
        Vector push;   // from the rows substituted so far
        Vector given;  // and from the changes that have been made
    };

    struct Pivot {
        uint row;
        std::array<Vector, 2> push, effect;
        double inverse;  // of the row's speed for a unit impulse
        double change;   // of its impulse
    };

    static Sag SagOf(const JointLink& link, uint subSteps);
    [[nodiscard]] bool IsDynamic(uint place) const { return place > 0 && place <= m_OwnedBodies; }
    [[nodiscard]] uint DynamicPlace(const std::array<uint, 2>& places) const {
        return places[IsDynamic(places[0]) ? 0 : 1];
    }
    uint Root(uint place, uint Vertex::* parent);
    void FindHardGroups(const Batch& batch);
    // Adds the joint to a tree, unless it would close a loop.
    bool Graft(const JointLink& link, uint index);
    void Span(const Batch& batch);
    void Order(const Batch& batch);
    void Meet(uint index, uint first);
    void Eliminate();
    void Substitute();
    void Apply(const Array<JointedBody>& bodies, Array<TwistRows>& velocities);
    [[nodiscard]] bool DropBlockedRows();
    void StepWithinBounds();
    void EaseOff();
    void SetImpulse(const Pivot& pivot, double impulse);

    uint m_OwnedBodies = 0;
    Array<Vertex> m_Vertices;
    Array<Footing> m_Footings;
    Array<std::array<uint, 3>> m_Members;  // tree, turn and link
    Array<uint> m_Links, m_TreeEnds;
    Array<Row> m_Rows;
    Array<Node> m_Nodes;
    Array<Pivot> m_Pivots;
    Array<uint> m_Places;
};

}  // namespace cairn::detail
