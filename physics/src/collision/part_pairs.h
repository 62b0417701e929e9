#pragma once

#include "collision/convex_patch.h"
#include "world/bodies.h"

#include <span>

namespace cairn::detail {

inline bool AreConvex(const Bodies& bodies, uint a, uint b) {
    return bodies.forms[a].geometry->AsConvex() != nullptr && bodies.forms[b].geometry->AsConvex() != nullptr;
}

// Whether the first body is to be the probe: the one that looks for the other's pieces around itself. That is the
// smaller, unless one is concave and only one is dynamic.
bool IsProbe(const Bodies& bodies, uint slot, uint other);

// A patch from somewhere along an encounter, about the probe's centre at that moment.
struct SweptPatch {
    Patch patch;
    float share;
    bool hits;
    bool onFace;     // of the ground's piece
    Vec3 firstAxis;  // the normal at the start
};

// Follows two pieces of an encounter between a probe and its ground until they touch, or until they overlap by
// `sink` more than they do at the start.
SweptPatch SweepPieces(const Convex& probe, const Convex& ground, const Encounter& pair, const SeparationSearch& search,
                       float sink = 0);

// Where the probe has sunk into the ground since they met. A sheet there must go on pushing the same way, even if the
// centre of a piece has passed through it.
struct Dent {
    Vec3 point;   // on the ground, from the probe's centre
    Vec3 normal;  // into the ground
    float depth;
};

// Where a probe goes in an encounter.
struct Vicinity {
    Affine place;  // takes the ground's geometry to the world's axes, about the probe's centre
    Aabb region;   // in the frame of that geometry; it may be empty
};

// `piece` is the whole of the probe about its centre, or null if it is not convex.
Vicinity FindVicinity(const Form& probe, const Convex* piece, const Shape& probeShape, const Form& ground,
                      const Encounter& pair);

// Finds the pieces of two bodies that may meet. They have the world's axes, and their origin at the probe's centre.
class PartPairs {
public:
    struct Pair {
        uint probe, ground;
    };

    // Body A of the encounter is the probe. The results last until the next call.
    std::span<const Pair> Find(const Form& probe, const Shape& probeShape, const Form& ground, const Encounter& pair,
                               std::span<const Dent> dents = {});

    [[nodiscard]] const Convex& Probe(const Pair& pair) const { return m_ProbeParts[pair.probe]; }
    [[nodiscard]] const Convex& Ground(const Pair& pair) const { return m_GroundParts[pair.ground]; }

private:
    void FindProbeParts(const Form& probe, const Encounter& pair, float probeReach);
    void ChooseWayOut(bool buried);
    // `inverse` takes the pieces' frame to the ground's.
    [[nodiscard]] bool IsBuried(const Form& probe, const Geometry& ground, const Affine& inverse) const;
    [[nodiscard]] bool IsBuried(const Vec3& point, const Geometry& ground, const Affine& inverse) const;

    Array<Convex> m_ProbeParts, m_GroundParts;
    Array<Pair> m_Pairs;
};

}  // namespace cairn::detail
