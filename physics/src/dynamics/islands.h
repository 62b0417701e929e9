#pragma once

#include "collision/narrow_phase.h"
#include "core/shared_sets.h"
#include "dynamics/awake_set.h"
#include "dynamics/batch.h"
#include "dynamics/strains.h"
#include "dynamics/streaks.h"
#include "world/world.h"

#include <span>
#include <vector>

namespace cairn::detail {

// Sorts the awake bodies into islands, puts those at rest to sleep, and packs the others into batches.
//
// Islands are found afresh in each step, by union-find over the joints, the contacts that have points and the sets of
// particles that meet dynamic bodies. That costs little beside solving them, and leaves nothing to split or merge.
class Islands {
public:
    Islands(World& world, ThreadPool& threads) : m_World(world), m_Threads(threads) {}

    void Build(AwakeSet& awake, std::span<const Link> links, std::span<const JointLink> joints,
               std::span<ParticleRun* const> particles);

    // Batches that fit a core's cache.
    [[nodiscard]] std::span<const Batch> SmallBatches() const { return m_SmallBatches; }
    // One island each, large enough to spread over threads.
    [[nodiscard]] std::span<const Batch> LargeBatches() const { return m_LargeBatches; }
    // The moving kinematic bodies. They go last, because the other batches read where they start.
    [[nodiscard]] Batch KinematicBatch() const;

private:
    // An awake body, at its index in the awake set.
    struct Node {
        uint root;    // the first node of its island, or kNone for a kinematic body
        uint island;  // set for a root only
        uint place;   // as in BatchLink
    };

    struct Island {
        Tally tally;
        uint bodies = 0, links = 0, joints = 0, particleSets = 0;
        uint particleWork = 0;  // in contacts
        float effort = 0;
        float subSteps = 0;
        float bearable = kFinite;          // load over size, beyond which a contact is strained
        uint batchStart = 0;               // of its batch, in m_Bodies
        uint nextBody = 0, nextGuest = 0;  // in m_Bodies
        uint nextLink = 0;                 // in m_Links
        uint nextJoint = 0;                // in m_Joints
        uint nextSet = 0;                  // in m_Particles

        [[nodiscard]] uint Work() const { return links + kContactsPerJoint * joints + particleWork; }  // in contacts
        [[nodiscard]] bool IsStrainedBy(const Link& link) const {
            return bearable < kFinite && (link.uneven || link.load > bearable * link.size);
        }
    };

    // Where the next batch begins in each array.
    struct Cursor {
        uint body = 0, link = 0, joint = 0, set = 0;
    };

    // These are for a Link or a JointLink.
    [[nodiscard]] uint NodeOf(const auto& link, uint side) const;
    [[nodiscard]] uint RootOf(const auto& link) const;
    void ConnectAll(const auto& links);
    void CountGuest(const auto& link, Tally& tally) const;
    std::array<uint, 2> PlacesOf(const auto& link, const Island& island, Streak& streak);

    Island& IslandAt(uint root) { return m_Islands[m_Nodes[root].island]; }

    void Connect(const ParticleRun& run);
    [[nodiscard]] uint FirstNodeOf(const ParticleRun& run) const;
    Island& IslandOf(const ParticleRun& run) { return IslandAt(m_Nodes[FirstNodeOf(run)].root); }
    void Measure(const ParticleRun& run);
    void PlaceOrPutToSleep(ParticleRun& run);

    void ListNodes(std::span<const uint> awake);
    void FindIslands(std::span<const uint> awake);
    void FindRested(AwakeSet& awake);
    void Measure(std::span<const Link> links);
    void Measure(std::span<const JointLink> joints);
    void ChooseEffort();
    void PlanBatches(uint linkCount, uint jointCount);
    void PlanBatch(std::span<const uint> islands, Cursor& next);
    uint Place(const Island& island, uint position, uint slot);
    template <class Fill>
    void FillBatches(Streaks& streaks, uint Island::* cursor, const Fill& fill);
    void FillBatches(std::span<const uint> awake, std::span<const Link> links, std::span<const JointLink> joints);
    void PutRestedToSleep(AwakeSet& awake);

    World& m_World;
    ThreadPool& m_Threads;
    Array<uint> m_NodeOfSlot;  // meaningful for awake bodies only
    Array<Node> m_Nodes;
    SharedSets m_Sets;  // of nodes
    Array<Island> m_Islands;
    Streaks m_BodyStreaks, m_LinkStreaks, m_JointStreaks;
    Array<uint> m_Solved;  // the islands that stay awake, in the order of their batches
    Array<uint> m_Bodies;
    Array<uint> m_KinematicBodies;
    Array<BatchLink> m_Links;
    Array<JointLink> m_Joints;
    std::vector<ParticleRun*> m_Particles;
    Strains m_Strains;
    Array<Batch> m_SmallBatches, m_LargeBatches;
};

}  // namespace cairn::detail
