#include "state/collider_bytes.h"

#include "colliders/collider_access.h"
#include "colliders/hull_access.h"
#include "math/glm_boundary.h"

#include <cairn/physics/box_collider.h>
#include <cairn/physics/capsule_collider.h>
#include <cairn/physics/cone_collider.h>
#include <cairn/physics/cylinder_collider.h>
#include <cairn/physics/plane_collider.h>
#include <cairn/physics/sphere_collider.h>
#include <cairn/physics/tapered_capsule_collider.h>
#include <cairn/physics/tapered_cylinder_collider.h>

#include <map>
#include <unordered_set>

namespace cairn::detail {
namespace {

using Node = ColliderGraph::Node;
using Kind = std::pair<ColliderType, std::optional<std::uint32_t>>;  // with an asset's fingerprint

constexpr uint kMostDepth = 256;                  // of compounds within compounds
constexpr std::size_t kMostChildren = 1U << 22U;  // in all, with one that is shared counted each time

// Null for a type that is not a primitive's. Throws std::invalid_argument for lengths out of range.
std::shared_ptr<Collider> MakePrimitive(ColliderType type, const std::array<float, 3>& lengths) {
    const auto [a, b, c] = lengths;
    switch (type) {
        case ColliderType::Box: return std::make_shared<BoxCollider>(glm::vec3(a, b, c));
        case ColliderType::Sphere: return std::make_shared<SphereCollider>(a);
        case ColliderType::Capsule: return std::make_shared<CapsuleCollider>(a, b);
        case ColliderType::Cylinder: return std::make_shared<CylinderCollider>(a, b);
        case ColliderType::Cone: return std::make_shared<ConeCollider>(a, b);
        case ColliderType::TaperedCapsule: return std::make_shared<TaperedCapsuleCollider>(a, b, c);
        case ColliderType::TaperedCylinder: return std::make_shared<TaperedCylinderCollider>(a, b, c);
        case ColliderType::Plane: return std::make_shared<PlaneCollider>();
        default: return nullptr;
    }
}

bool IsAsset(const Collider& collider) {
    const ColliderFamily family = ColliderAccess::FamilyOf(collider);
    if (family != ColliderFamily::Other) return family != ColliderFamily::Compound;
    return collider.GetType() == ColliderType::Mesh || collider.GetType() > ColliderType::Plane;
}

std::uint32_t FingerprintOf(const Geometry& geometry) {
    const auto& [low, high] = geometry.Bounds();
    const auto& [volume, center, spread] = geometry.Mass();
    std::vector<float> values{low.x,     low.y,     low.z,     high.x,    high.y,         high.z,
                              volume,    center.x,  center.y,  center.z,  spread.xx,      spread.yy,
                              spread.zz, spread.xy, spread.xz, spread.yz, geometry.Size()};
    for (const PhysicsMaterial& material : geometry.Materials()) {
        const glm::vec3& belt = material.surfaceVelocity;
        values.insert(values.end(),
                      {material.staticFriction, material.dynamicFriction, material.rollingResistance,
                       material.restitution, belt.x, belt.y, belt.z, static_cast<float>(material.frictionCombine),
                       static_cast<float>(material.restitutionCombine)});
    }
    for (uint triangle = 0; geometry.MaterialOf(triangle) != 0; ++triangle)
        values.push_back(static_cast<float>(geometry.MaterialOf(triangle)));
    return Crc32(std::as_bytes(std::span(values)));
}

Kind KindOf(const Collider& collider, const Geometry& geometry) {
    return {collider.GetType(), IsAsset(collider) ? std::optional(FingerprintOf(geometry)) : std::nullopt};
}

Kind KindOf(const Collider& collider) { return KindOf(collider, *ColliderAccess::GeometryOf(collider)); }

std::span<const CompoundChild> ChildrenOf(const Collider& collider) {
    if (ColliderAccess::FamilyOf(collider) != ColliderFamily::Compound) return {};
    return static_cast<const CompoundCollider&>(collider).GetChildren();
}

uint Describe(const ColliderState& state, std::unordered_map<const Collider*, uint>& known, std::vector<Node>& nodes) {
    if (const auto found = known.find(state.collider.get()); found != known.end()) return found->second;
    const auto [type, fingerprint] = KindOf(*state.collider, *state.geometry);
    Node node{type, fingerprint, state.values, {}, std::nullopt};
    if (const ConvexHullCollider* hull = HullAccess::Cast(*state.collider);
        hull != nullptr && HullAccess::IsShard(*hull))
        node.shard = HullAccess::HullOf(*hull).Shape();
    for (std::size_t i = 0; i < state.children.size(); ++i) {
        node.children.push_back(
            {Describe(state.childStates[i], known, nodes), state.children[i].position, state.children[i].rotation});
    }
    nodes.push_back(std::move(node));
    return known[state.collider.get()] = static_cast<uint>(nodes.size()) - 1;
}

// Finds an object for each node, and works out its state without changing it.
class Finder {
public:
    Finder(const ColliderGraph& graph, const StateReader& reader)
        : m_Nodes(graph.nodes), m_Reader(reader), m_States(graph.nodes.size()) {
        std::vector<uint> depths(m_Nodes.size());
        std::vector<std::size_t> sizes(m_Nodes.size());
        std::size_t total = 0;
        for (uint index = 0; index < m_Nodes.size(); ++index) {
            for (const ColliderGraph::Child& child : m_Nodes[index].children) {
                reader.Require(child.node < index, "a compound comes before its child");
                depths[index] = std::max(depths[index], depths[child.node] + 1);
                sizes[index] += sizes[child.node] + 1;
            }
            total += sizes[index];
            if (depths[index] <= kMostDepth && total <= kMostChildren) continue;
            throw std::runtime_error(
                "Cannot load the snapshot: compounds are over 256 deep, or have over 4,194,304 children in all");
        }
    }

    // The node takes this object, if it is of its kind and both are free.
    void Suggest(uint index, const std::shared_ptr<Collider>& collider) {
        const Node& node = m_Nodes[index];
        if (!collider || m_States[index].collider || m_Taken.contains(collider.get())) return;
        if (KindOf(*collider) != Kind(node.type, node.fingerprint)) return;
        m_States[index].collider = collider;
        m_Taken.insert(collider.get());
        const std::span<const CompoundChild> children = ChildrenOf(*collider);
        for (std::size_t i = 0; i < std::min(children.size(), node.children.size()); ++i)
            Suggest(node.children[i].node, children[i].collider);
    }

    // The assets in it are for the nodes that no suggestion fits.
    void Offer(const std::shared_ptr<Collider>& collider) {
        if (!collider || !m_Seen.insert(collider.get()).second) return;
        if (IsAsset(*collider) && !m_Taken.contains(collider.get())) m_Spare.emplace(KindOf(*collider), collider);
        for (const CompoundChild& child : ChildrenOf(*collider)) Offer(child.collider);
    }

    // By node.
    std::vector<ColliderState> Finish() {
        for (uint index = 0; index < m_Nodes.size(); ++index) {
            const Node& node = m_Nodes[index];
            Check(node.values);
            if (node.fingerprint) {
                FindAsset(node, m_States[index]);
            } else if (node.type == ColliderType::Compound) {
                MakeCompound(node, m_States[index]);
            } else {
                MakeSimple(node, m_States[index]);
            }
        }
        return std::move(m_States);
    }

private:
    void Check(const ColliderValues& values) const {
        const auto& [offset, rotation, scale, margin, material, lengths] = values;
        m_Reader.Require(kOffsetRange.Holds({offset.x, offset.y, offset.z}) && AsRotation(FromGlm(rotation)) &&
                             kScaleRange.Holds({Abs(scale.x), Abs(scale.y), Abs(scale.z)}) &&
                             kMarginRange.Holds({margin}) && !(material && FindFault(*material)),
                         "a value is out of range");
    }

    void FindAsset(const Node& node, ColliderState& state) {
        if (!state.collider) {
            const Kind kind(node.type, node.fingerprint);
            const auto found = m_Spare.lower_bound(kind);
            if (found != m_Spare.end() && found->first == kind) {
                state.collider = m_Spare.extract(found).mapped();
            } else if (node.shard) {
                state.collider = MakeShard(*node.shard, node.values.margin);
            } else {
                throw std::runtime_error("Cannot load the snapshot: it needs " + NameOf(node.type) +
                                         " that neither the system nor the assets have");
            }
        }
        ColliderAccess::Save(std::shared_ptr(state.collider), state);
        const std::array<float, 3> lengths = state.values.lengths;
        state.values = node.values;
        state.values.lengths = lengths;
    }

    [[nodiscard]] std::shared_ptr<Collider> MakeShard(const Polyhedron& shape, float margin) const {
        for (const Vec3& v : shape.vertices) m_Reader.Require(kOffsetRange.Holds({v.x, v.y, v.z}), kOffsetRange.rule);
        const std::string_view fault = FindFault(shape);
        m_Reader.Require(fault.empty(), fault);
        const std::shared_ptr<Collider> shard = HullAccess::Make(std::make_shared<const HullGeometry>(shape), true);
        shard->SetMargin(margin);
        return shard;
    }

    static std::string NameOf(ColliderType type) {
        if (type == ColliderType::Mesh) return "a mesh";
        if (type == ColliderType::ConvexHull) return "a convex hull";
        return type == ColliderType::HeightField ? "a height field" : "a collider of your own";
    }

    void MakeCompound(const Node& node, ColliderState& state) const {
        for (const auto& [child, position, rotation] : node.children) {
            state.children.push_back({m_States[child].collider, position, rotation});
            state.childStates.push_back(m_States[child]);
        }
        const auto made = std::make_shared<CompoundCollider>(state.children);  // which checks them
        if (!state.collider) state.collider = made;
        state.values = node.values;
        state.geometry = BuildCompound(state);
    }

    void MakeSimple(const Node& node, ColliderState& state) const {
        const std::shared_ptr<Collider> made = MakePrimitive(node.type, node.values.lengths);
        m_Reader.Require(made != nullptr, "a kind is unknown");
        made->SetMargin(node.values.margin);
        if (!state.collider) state.collider = made;
        state.values = node.values;
        state.geometry = ColliderAccess::GeometryOf(*made);
    }

    const std::vector<Node>& m_Nodes;
    const StateReader& m_Reader;
    std::vector<ColliderState> m_States;
    std::unordered_set<const Collider*> m_Taken, m_Seen;
    std::multimap<Kind, std::shared_ptr<Collider>> m_Spare;
};

std::vector<ColliderState> FindStates(const ColliderGraph& graph, const StateReader& reader,
                                      const Simulation& simulation, const SnapshotAssets& assets, const Image& image) {
    const Bodies& present = simulation.world.bodies;
    const Tracked<uint>& indexOfSlot = std::get<1>(image.colliderUses);
    Finder finder(graph, reader);
    for (uint slot = 0; slot < std::min(indexOfSlot.Size(), present.SlotCount()); ++slot) {
        if (indexOfSlot[slot] != kNone && present.IdOf(slot) == image.bodies.IdOf(slot))
            finder.Suggest(graph.roots[indexOfSlot[slot]], simulation.colliders.ColliderOf(slot));
    }
    for (const std::shared_ptr<Collider>& collider : assets.colliders) finder.Offer(collider);
    for (uint slot = 0; slot < present.SlotCount(); ++slot) finder.Offer(simulation.colliders.ColliderOf(slot));
    return finder.Finish();
}

}  // namespace

ColliderGraph DescribeColliders(const Image& image) {
    ColliderGraph graph;
    std::unordered_map<const Collider*, uint> known;
    for (const ColliderState& state : image.colliders.states)
        graph.roots.push_back(state.collider ? Describe(state, known, graph.nodes) : kNone);
    return graph;
}

void FindColliders(const ColliderGraph& graph, const StateReader& reader, const Simulation& simulation,
                   const SnapshotAssets& assets, Image& image) {
    Bodies& bodies = image.bodies;
    const Tracked<uint>& indexOfSlot = std::get<1>(image.colliderUses);
    reader.Require(bodies.forms.Size() == bodies.SlotCount() && bodies.generations.Size() == bodies.SlotCount() &&
                       indexOfSlot.Size() <= bodies.SlotCount(),
                   "the lengths of the arrays do not agree");
    for (const uint index : indexOfSlot) {
        reader.Require(index == kNone || (index < graph.roots.size() && graph.roots[index] < graph.nodes.size()),
                       "an index is out of range");
    }

    std::vector<ColliderState> states;
    try {
        states = FindStates(graph, reader, simulation, assets, image);
    } catch (const std::invalid_argument& error) {
        throw std::runtime_error(std::string("Cannot load the snapshot: ") + error.what());
    }
    for (const uint node : graph.roots) {
        reader.Require(node == kNone || (node < states.size() && states[node].collider), "the lists do not agree");
        image.colliders.states.push_back(node != kNone ? std::move(states[node]) : ColliderState());
    }
    image.colliders.changes.Checkpoint();
    for (uint slot = 0; slot < indexOfSlot.Size(); ++slot) {
        if (indexOfSlot[slot] == kNone) continue;
        const ColliderState& state = image.colliders.states[indexOfSlot[slot]];
        bodies.forms[slot].collider = state.collider.get();
        bodies.forms[slot].geometry = state.geometry.get();
    }
}

}  // namespace cairn::detail
