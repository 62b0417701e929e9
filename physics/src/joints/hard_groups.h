#pragma once

#include "dynamics/batch.h"
#include "math/block_system.h"

#include <array>
#include <optional>
#include <span>

namespace cairn::detail {

struct World;

// Joints that hang together, and bear too much to be solved one at a time.
struct HardGroup {
    uint firstLink, endLink;
    uint firstPlace, endPlace;
    BlockSystem::Part part;
    float mass;                 // of its bodies
    float compliance;           // the share of its reach that a joint yields for each newton; 0 if no row is redundant
    float mostForce = kFinite;  // that an error may ask for, though the last step did not know of it
};

// Chooses them for one step, as far as the work allows. A group is taken whole or not at all, so that no part of it is
// stiffer than the rest.
class HardGroups {
public:
    // The system's nodes are places.
    void Choose(const Batch& batch, World& world, BlockSystem& system);

    [[nodiscard]] const Array<HardGroup>& List() const { return m_Groups; }
    // Indices of the batch's joints.
    [[nodiscard]] std::span<const uint> LinksOf(const HardGroup& group) const {
        return m_Links.Slice(group.firstLink, group.endLink - group.firstLink);
    }
    // Of its dynamic bodies.
    [[nodiscard]] std::span<const uint> PlacesOf(const HardGroup& group) const {
        return m_Places.Slice(group.firstPlace, group.endPlace - group.firstPlace);
    }

    [[nodiscard]] bool IsDynamic(uint place) const { return place > 0 && place <= m_OwnedBodies; }
    // The index of the group of the first dynamic body, or kNone.
    uint GroupOf(const std::array<uint, 2>& places) { return m_Vertices[RootOf(places)].group; }

private:
    // How far some joints would sag if solved one at a time, as a share of what is allowed.
    struct Sag {
        float worst = 0;
        float summed = 0;  // over the slender ones
        uint joints = 0;
        void Add(const Sag& other);
        [[nodiscard]] bool IsTooMuch() const { return joints > 1 && Max(worst, summed) > 1; }
    };

    // A body, by place, in a union-find.
    struct Vertex {
        uint parent;
        Sag sag{};           // of a root
        uint group = kNone;  // likewise
        Vec3 force{0};       // of its joints on it
        bool listed = false;
    };

    using Member = std::array<uint, 2>;  // a joint's root, and its index

    static Sag SagOf(const JointLink& link, uint subSteps);
    uint Root(uint place);
    uint RootOf(const std::array<uint, 2>& places) { return Root(places[IsDynamic(places[0]) ? 0 : 1]); }
    void FindMembers(const Batch& batch, uint most);
    std::optional<HardGroup> Describe(std::span<const Member> members, const Batch& batch, const World& world);
    uint Admit(HardGroup group, const Batch& batch, BlockSystem& system, uint mostWork);

    uint m_OwnedBodies = 0;
    Array<Vertex> m_Vertices;
    Array<Member> m_Members;
    Array<HardGroup> m_Groups;
    Array<uint> m_Links, m_Places;
};

}  // namespace cairn::detail
