#include "joints/joint_trees.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr uint kWorkLimit = 16384;           // joints times sub-steps, in one group, and about that in one island
constexpr uint kJointsOfSmallIslands = 256;  // the most that share a batch with it
constexpr float kStaysHard = 4;         // times its sag, that a hard joint counts; one that changed often would tremble
constexpr double kRedundant = 1e-10;    // of a pivot; a motor and a limit on one axis leave no more
constexpr int kMaxRounds = 4;           // of guessing which rows end at a bound
constexpr float kFootingGive = 0.002f;  // of what a point would give alone; without it four on one face are redundant

template <class Vector>
double Dot(const Vector& a, const Vector& b) {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]) + (a[4] * b[4] + a[5] * b[5]);
}

template <class Vector>
double Dot(const std::array<Vector, 2>& a, const std::array<Vector, 2>& b) {
    return Dot(a[0], b[0]) + Dot(a[1], b[1]);
}

template <class Vector>
void AddScaled(Vector& sum, const Vector& term, double scale) {
    for (std::size_t i = 0; i < 6; ++i) sum[i] += term[i] * scale;
}

template <class Vector>
Vector Times(const std::array<Vector, 6>& symmetric, const Vector& vector) {
    Vector product{};
    for (std::size_t i = 0; i < 6; ++i) AddScaled(product, symmetric[i], vector[i]);
    return product;
}

std::array<std::array<double, 6>, 6> InverseMassOf(const JointedBody& body) {
    const double m = body.inverseMass;
    return {{{m, 0, 0, 0, 0, 0},
             {0, m, 0, 0, 0, 0},
             {0, 0, m, 0, 0, 0},
             {0, 0, 0, body.diagonal.x, body.products.x, body.products.y},
             {0, 0, 0, body.products.x, body.diagonal.y, body.products.z},
             {0, 0, 0, body.products.y, body.products.z, body.diagonal.z}}};
}

constexpr std::array<std::size_t, 6> kTwistEntries{0, 1, 2, 4, 5, 6};  // of TwistRows

}  // namespace

inline void JointTrees::Sag::Add(const Sag& other) {
    worst = Max(worst, other.worst);
    summed += other.summed;
    joints += other.joints;
}

inline JointTrees::Sag JointTrees::SagOf(const JointLink& link, uint subSteps) {
    const float share = link.sagSquared / static_cast<float>(subSteps * subSteps) * (link.wasHard ? kStaysHard : 1);
    return {share, link.slender ? share : 0, 1};
}

void JointTrees::Plan(const Batch& batch, Joints& joints) {
    m_OwnedBodies = batch.ownedBodies;
    m_Footings.Clear();
    m_Members.Clear();
    m_Links.Clear();
    m_TreeEnds.Clear();
    Sag all;
    for (const JointLink& link : batch.joints) {
        all.Add(SagOf(link, batch.subSteps));
        if (link.wasHard) joints[link.joint].hard = false;
    }
    if (!all.IsTooMuch()) return;

    m_Vertices.Clear();
    for (uint place = 0; place <= batch.ownedBodies; ++place) m_Vertices.Push({.group = place, .tree = place});
    FindHardGroups(batch);
    Span(batch);
    Order(batch);
    for (const uint link : m_Links) joints[batch.joints[link].joint].hard = true;
    m_Nodes.Resize(static_cast<uint>(batch.bodies.size()) + 1);
}

std::span<const uint> JointTrees::LinksOf(uint tree) const {
    const uint first = tree == 0 ? 0 : m_TreeEnds[tree - 1];
    return m_Links.Slice(first, m_TreeEnds[tree] - first);
}

uint JointTrees::Root(uint place, uint Vertex::* parent) {
    while (m_Vertices[place].*parent != place)
        place = m_Vertices[place].*parent = m_Vertices[m_Vertices[place].*parent].*parent;
    return place;
}

// A group is taken whole or not at all, so that no part of it is stiffer than the rest.
void JointTrees::FindHardGroups(const Batch& batch) {
    for (const JointLink& link : batch.joints) {
        const uint root = Root(DynamicPlace(link.places), &Vertex::group);
        const uint other = IsDynamic(link.places[1]) ? Root(link.places[1], &Vertex::group) : root;
        m_Vertices[root].sag.Add(SagOf(link, batch.subSteps));
        if (other == root) continue;
        m_Vertices[other].group = root;
        m_Vertices[root].sag.Add(std::exchange(m_Vertices[other].sag, {}));
    }
    const uint most = kWorkLimit / batch.subSteps;
    uint room = most + kJointsOfSmallIslands;
    for (Vertex& vertex : m_Vertices) {
        vertex.hard = vertex.sag.IsTooMuch() && vertex.sag.joints <= std::min(most, room);
        if (vertex.hard) room -= vertex.sag.joints;
    }
}

// Whatever does not move counts as one body, so a tree is tied to it once at most.
bool JointTrees::Graft(const JointLink& link, uint index) {
    const uint place = DynamicPlace(link.places);
    Vertex& root = m_Vertices[Root(place, &Vertex::tree)];
    if (!IsDynamic(link.places[0]) || !IsDynamic(link.places[1])) {
        if (std::exchange(root.grounded, true)) return false;
        m_Members.Push({place, m_Members.Size(), index});
        return true;
    }
    Vertex& other = m_Vertices[Root(link.places[1], &Vertex::tree)];
    if (&other == &root || (root.grounded && other.grounded)) return false;
    other.tree = root.tree;
    root.grounded |= other.grounded;
    for (const uint end : link.places) {
        ++m_Vertices[end].degree;
        m_Vertices[end].links ^= index;
    }
    return true;
}

// Joints that lock or hold a distance go first, so that a mere spring or motor takes none of their places.
void JointTrees::Span(const Batch& batch) {
    for (const bool firm : {true, false}) {
        for (uint index = 0; index < batch.joints.size(); ++index) {
            const JointLink& link = batch.joints[index];
            Vertex& group = m_Vertices[Root(DynamicPlace(link.places), &Vertex::group)];
            if (!group.hard || (link.locked != 0 || Holds(link.driven, kDistance)) != firm) continue;
            if (!Graft(link, index) && firm) group.looped = true;
        }
    }
}

// Plucks leaves, so that each joint comes after all the others of one of its bodies.
void JointTrees::Order(const Batch& batch) {
    for (uint first = 1; first < m_Vertices.Size(); ++first) {
        for (uint leaf = first; m_Vertices[leaf].degree == 1;) {
            const uint index = m_Vertices[leaf].links;
            m_Members.Push({leaf, m_Members.Size(), index});
            m_Vertices[leaf].degree = 0;
            leaf ^= batch.joints[index].places[0] ^ batch.joints[index].places[1];
            --m_Vertices[leaf].degree;
            m_Vertices[leaf].links ^= index;
        }
    }
    m_Members.RemoveIf(
        [&](const std::array<uint, 3>& member) { return m_Vertices[Root(member[0], &Vertex::group)].looped; });
    for (std::array<uint, 3>& member : m_Members) member[0] = Root(member[0], &Vertex::tree);
    std::ranges::sort(m_Members);
    for (uint i = 0; i < m_Members.Size(); ++i) {
        m_Links.Push(m_Members[i][2]);
        if (i + 1 == m_Members.Size() || m_Members[i + 1][0] != m_Members[i][0]) {
            m_Vertices[m_Members[i][0]].index = Count();
            m_TreeEnds.Push(i + 1);
        }
    }
}

bool JointTrees::StandsOn(const BatchLink& contact) {
    if (IsDynamic(contact.places[0]) == IsDynamic(contact.places[1]) || contact.shares != std::array{1.0f, 1.0f})
        return false;
    return m_Vertices[Root(DynamicPlace(contact.places), &Vertex::tree)].index != kNone;
}

void JointTrees::AddFooting(Footing footing) {
    footing.tree = m_Vertices[Root(DynamicPlace(footing.places), &Vertex::tree)].index;
    footing.turn = m_Footings.Size();
    m_Footings.Push(footing);
}

void JointTrees::SortFootings() {
    std::ranges::sort(m_Footings, {}, [](const Footing& footing) { return std::pair(footing.tree, footing.turn); });
}

void JointTrees::BeginRows(uint tree, float inverseH, float pushRate) {
    m_Rows.Clear();
    for (const Footing& footing : std::ranges::equal_range(m_Footings, tree, {}, &Footing::tree)) {
        const float gap = *footing.gap;
        const float target = gap > 0 ? -gap * inverseH : -(gap + footing.slack) * pushRate;
        m_Rows.Push({~footing.contact, footing.places, footing.push, target, kFootingGive * InverseOrZero(footing.mass),
                     0, kFinite, kFinite, footing.impulse, nullptr});
    }
}

void JointTrees::Solve(const Array<JointedBody>& bodies, Array<TwistRows>& velocities) {
    m_Places.Clear();
    for (uint i = 0; i < m_Rows.Size(); ++i) {
        if (i > 0 && m_Rows[i].owner == m_Rows[i - 1].owner) continue;
        for (const uint place : m_Rows[i].places) m_Places.Push(place);
    }
    for (int round = 1;; ++round) {
        for (const uint place : m_Places) {
            Node& node = m_Nodes[place];
            node.inverseMass = InverseMassOf(IsDynamic(place) ? bodies[place] : JointedBody());
            node.push = node.given = {};
            for (std::size_t i = 0; i < 6; ++i) node.velocity[i] = velocities[place].values[kTwistEntries[i]];
        }
        Eliminate();
        Substitute();
        if (round == kMaxRounds || !DropBlockedRows()) break;
        Apply(bodies, velocities);
    }
    StepWithinBounds();
    EaseOff();
    Apply(bodies, velocities);
}

void JointTrees::Apply(const Array<JointedBody>& bodies, Array<TwistRows>& velocities) {
    for (const uint place : m_Places) {
        if (!IsDynamic(place)) continue;
        const Vector change = Times(InverseMassOf(bodies[place]), std::exchange(m_Nodes[place].given, {}));
        for (std::size_t i = 0; i < 6; ++i) velocities[place].values[kTwistEntries[i]] += static_cast<float>(change[i]);
    }
}

// Meets a row without disturbing those before it, unless it is at a bound. Its owner's pivots begin at `first`.
void JointTrees::Meet(uint index, uint first) {
    const Row& row = m_Rows[index];
    if (!(*row.impulse > row.low && *row.impulse < row.high)) return;
    const std::array nodes{&m_Nodes[row.places[0]], &m_Nodes[row.places[1]]};
    Pivot pivot;
    pivot.row = index;
    for (std::size_t side = 0; side < 2; ++side) {
        std::ranges::copy(row.push[side], pivot.push[side].begin());
        pivot.effect[side] = Times(nodes[side]->inverseMass, pivot.push[side]);
    }
    const double alone = Dot(pivot.push, pivot.effect);
    for (const Pivot& earlier : m_Pivots.Slice(first, m_Pivots.Size() - first)) {
        const double share = -Dot(pivot.push, earlier.effect) * earlier.inverse;
        for (std::size_t side = 0; side < 2; ++side) AddScaled(pivot.effect[side], earlier.effect[side], share);
    }
    const double response = Dot(pivot.push, pivot.effect) + row.give;
    if (!(response > kRedundant * std::abs(alone))) return;

    const double speed = Dot(pivot.push[0], nodes[0]->velocity) + Dot(pivot.push[1], nodes[1]->velocity);
    pivot.inverse = 1 / response;
    pivot.change = (row.target - speed - double{row.give} * *row.impulse) * pivot.inverse;
    for (std::size_t side = 0; side < 2; ++side) AddScaled(nodes[side]->velocity, pivot.effect[side], pivot.change);
    m_Pivots.Push(pivot);
}

// After each joint's rows, its bodies answer to impulses as that joint lets them.
void JointTrees::Eliminate() {
    m_Pivots.Clear();
    for (uint index = 0; index < m_Rows.Size();) {
        const uint owner = m_Rows[index].owner;
        const std::array nodes{&m_Nodes[m_Rows[index].places[0]], &m_Nodes[m_Rows[index].places[1]]};
        const uint first = m_Pivots.Size();
        for (; index < m_Rows.Size() && m_Rows[index].owner == owner; ++index) Meet(index, first);
        for (const Pivot& pivot : m_Pivots.Slice(first, m_Pivots.Size() - first)) {
            for (std::size_t side = 0; side < 2; ++side) {
                const Vector& effect = pivot.effect[side];
                for (std::size_t i = 0; i < 6; ++i)
                    AddScaled(nodes[side]->inverseMass[i], effect, -effect[i] * pivot.inverse);
            }
        }
    }
}

// Adds to each row what it must bear of those after it.
void JointTrees::Substitute() {
    for (uint index = m_Pivots.Size(); index-- > 0;) {
        Pivot& pivot = m_Pivots[index];
        const auto [a, b] = m_Rows[pivot.row].places;
        pivot.change -= (Dot(pivot.effect[0], m_Nodes[a].push) + Dot(pivot.effect[1], m_Nodes[b].push)) * pivot.inverse;
        AddScaled(m_Nodes[a].push, pivot.push[0], pivot.change);
        AddScaled(m_Nodes[b].push, pivot.push[1], pivot.change);
    }
}

// Leaves at its bound each row that the solution would take past it, and returns whether there was any.
bool JointTrees::DropBlockedRows() {
    bool found = false;
    for (const Pivot& pivot : m_Pivots) {
        const Row& row = m_Rows[pivot.row];
        const double wanted = *row.impulse + pivot.change;
        if (wanted >= row.low && wanted <= row.high) continue;
        SetImpulse(pivot, wanted < row.low ? row.low : row.high);
        found = true;
    }
    return found;
}

// Changes all the impulses by one share of the solution, so that they stay in balance.
void JointTrees::StepWithinBounds() {
    double share = 1;
    uint blocking = kNone;
    for (const Pivot& pivot : m_Pivots) {
        const Row& row = m_Rows[pivot.row];
        const double room = double{pivot.change > 0 ? row.high : row.low} - *row.impulse;
        if (std::abs(pivot.change) * share <= std::abs(room)) continue;
        share = room / pivot.change;
        blocking = pivot.row;
    }
    for (const Pivot& pivot : m_Pivots) {
        const Row& row = m_Rows[pivot.row];
        const float bound = pivot.change > 0 ? row.high : row.low;
        SetImpulse(pivot, pivot.row == blocking ? bound : *row.impulse + pivot.change * share);
    }
}

// Scales the impulses down until the bodies are stable under them. Unlike a cut in some, that keeps them in balance.
void JointTrees::EaseOff() {
    double share = 1;
    for (const Pivot& pivot : m_Pivots) {
        const Row& row = m_Rows[pivot.row];
        if (Abs(*row.impulse) * share > row.most) share = row.most / Abs(*row.impulse);
    }
    if (share == 1) return;
    for (const Pivot& pivot : m_Pivots) SetImpulse(pivot, *m_Rows[pivot.row].impulse * share);
}

void JointTrees::SetImpulse(const Pivot& pivot, double impulse) {
    const Row& row = m_Rows[pivot.row];
    const double change = impulse - std::exchange(*row.impulse, static_cast<float>(impulse));
    if (row.total != nullptr) *row.total += static_cast<float>(change);
    for (std::size_t side = 0; side < 2; ++side) AddScaled(m_Nodes[row.places[side]].given, pivot.push[side], change);
}

}  // namespace cairn::detail
