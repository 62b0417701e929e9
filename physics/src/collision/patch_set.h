#pragma once

#include "collision/part_pairs.h"

#include <span>

namespace cairn::detail {

using PieceMaterials = std::array<uint, 2>;  // the Convex::material of the probe, and of the ground

// A plane that the probe rests on or is about to, at the start of the step and about the probe's centre.
struct Footing {
    Vec3 normal;  // from the probe to the ground
    float level;  // where the plane lies along it
    float gap;    // between the probe and the plane
};

// Turns the patches of many pairs of pieces into a few, one for each direction and pair of materials that meet.
//
// This is where inner edges and seams vanish. An edge that does not rise above a plane which already holds the probe
// cannot be struck, so its patch takes the normal of that plane, or of its own face if that slopes up from there. The
// new normal must itself separate the two pieces, so nothing is let through. It needs no adjacency, and so serves for
// unwelded triangles, compounds, voxels and separate bodies alike.
class PatchSet {
public:
    static constexpr uint kMaxPatches = 32;

    struct Merged {
        Patch patch;
        float share;
        bool rolls;
        PieceMaterials materials{};
    };

    // `known` are planes of other bodies; `hints` are the normals of the last step. The result lasts until the next
    // call.
    std::span<const Merged> Build(const PartPairs& parts, std::span<const PartPairs::Pair> pairs, const Encounter& pair,
                                  std::span<const Vec3> hints, std::span<const Footing> known);

private:
    struct Candidate {
        SweptPatch swept;
        PartPairs::Pair pieces;
    };

    struct Beside {
        PartPairs::Pair pieces;
        FaceGap plane;
        bool clear;  // no part of the probe's core is over it
    };

    struct Member {
        PatchPoint point;
        uint patch;
    };

    void FindCandidates(const PartPairs& parts, std::span<const PartPairs::Pair> pairs, const Encounter& pair,
                        std::span<const Vec3> hints);
    void AddBeside(const PartPairs& parts, const Encounter& pair, std::span<const Vec3> hints);
    void AddCandidate(const PartPairs& parts, const PartPairs::Pair& pieces, const Encounter& pair,
                      std::span<const Vec3> hints);
    void Bury(SweptPatch& swept, const Convex& probe, const Convex& ground, const Encounter& pair) const;
    void Merge(const SweptPatch& swept, const Convex& probe, const Convex& ground, const Encounter& pair);

    Array<Candidate> m_Candidates;
    Array<Beside> m_Beside;
    Array<uint> m_Order;
    Array<Footing> m_Footings;
    Array<Merged> m_Merged;
    Array<Member> m_Members;
    Array<PatchPoint> m_Points;
};

inline bool IsSamePlane(const Footing& a, const Footing& b, float size) {
    return IsSameDirection(a.normal, b.normal) && Abs(a.level - b.level) < kSeamPerSize * size;
}

}  // namespace cairn::detail
