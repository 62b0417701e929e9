// What a breakable body is made of.
#pragma once

#include "core/disjoint_sets.h"
#include "geometry/mass_distribution.h"

#include <cairn/physics/destruction.h>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace cairn::detail {

inline constexpr float kCrushPerPull = 10;    // how much stronger glue is in compression
inline constexpr float kGlueFriction = 0.6f;  // the shear that each unit of pressure adds to its strength

// One child of the body's compound.
struct Member {
    uint number;            // its index in the compound that was first glued or shattered
    MassDistribution mass;  // in body space
};

// Glue between two members. It is taken for the rectangle that bends as its true outline does. In body space.
struct Bond {
    std::array<uint, 2> members;  // the second is kNone for an anchor
    Vec3 center;
    Vec3 normal;  // from the first to the second
    Vec3 along;   // the longer way
    float area;
    float halfLength, halfWidth;

    [[nodiscard]] bool IsAnchor() const { return members[1] == kNone; }
};

// It never changes, so snapshots share it. A crack makes a new one.
struct Cluster {
    GlueSettings glue{};
    std::optional<BrittleSettings> shatter{};  // a brittle body has no members until it is struck
    uint shapeRevision = 0;                    // the body's, when the members were found
    std::vector<Member> members{};
    std::vector<Bond> bonds{};  // the largest first

    // The same without the bonds that are marked.
    [[nodiscard]] Cluster Without(const std::vector<bool>& broken) const;
    [[nodiscard]] bool HasAnchor() const;
};

// How the members hang together. If the body is `held`, its anchors tie them to the world, which comes last.
struct Cohesion {
    Cohesion(const Cluster& cluster, bool held);

    [[nodiscard]] bool IsWhole() const { return weakest > 0; }

    DisjointSets parts;
    float weakest = kFinite;  // no part can come off unless a bond of at least this area breaks
};

}  // namespace cairn::detail
