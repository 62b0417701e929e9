#pragma once

#include "geometry_store.h"
#include "joint_table.h"
#include "step_memory.h"
#include "uploader.h"
#include "world/body_editor.h"

#include <cairn/physics/physics_stats.h>

#include <map>
#include <span>
#include <vector>

namespace cairn::detail::vulkan {

// Keeps the device's copy of the bodies, shapes, joints and filters in step with the host's, which is always current.
// So whatever the device has lost is simply sent again.
class WorldMirror {
public:
    struct Staged {
        uint bodies = 0;
        bool edited = false;    // the user has changed something
        bool reshaped = false;  // in a way that makes new contacts
    };

    WorldMirror(World& world, const BodyEditor& editor, StepMemory& memory, Uploader& uploader)
        : m_World(world), m_Editor(editor), m_Memory(memory), m_Uploader(uploader) {}

    void Use(uint features) { m_Features |= features; }
    void ExpectBodies(uint count) { m_ExpectedBodies = std::max(m_ExpectedBodies, count); }

    // Stages what has been edited, and the bodies that the CPU took through the last step.
    Staged Stage(std::span<const uint> hostBodies);

    [[nodiscard]] uint Features() const { return m_Features; }
    [[nodiscard]] const JointTable& GetJoints() const { return m_Joints; }
    [[nodiscard]] uint ApartPairCount() const { return m_ApartPairCount; }

    // Why one of these needs the CPU, or None.
    [[nodiscard]] CPUFallback NeedOf(std::span<const uint> slots) const;
    // Why any body does. With no other cause, it is that the device has found too many pieces.
    [[nodiscard]] CPUFallback AnyNeed() const;

private:
    // What the device's copy of a body has beyond the host's.
    struct Marks {
        CPUFallback need = CPUFallback::None;
        bool keptApart = false, jointed = false, overjointed = false, oversized = false;
        bool listed = false;   // in m_Stale
        bool stirred = false;  // by an edit to a body that it is joined to
    };

    void NoteFeatures(uint slot);
    [[nodiscard]] bool AreLinksStale(std::span<const uint> hostBodies) const;
    void SendLinks(std::span<const uint> hostBodies);
    void FindNeeds();
    void List(uint slot);
    [[nodiscard]] BodyDetail DetailOf(uint slot);
    void StageBody(uint slot, uint index);
    void SendGeometry();

    World& m_World;
    const BodyEditor& m_Editor;
    StepMemory& m_Memory;
    Uploader& m_Uploader;
    uint m_Features = 0, m_SentFeatures = 0;
    uint m_ExpectedBodies = 0;
    std::vector<Marks> m_Marks;  // by slot
    std::vector<uint> m_Stale;   // the slots to send
    bool m_HadNeeds = false;

    GeometryStore m_Geometry;
    // By slot, the geometry that was sent for each user's collider. A change to a region of one edits no body.
    std::map<uint, std::uint64_t> m_OwnShapes;
    std::size_t m_SentGeometry = 0;  // in bytes
    JointTable m_Joints;
    std::optional<std::uint64_t> m_JointRevision;
    uint m_ApartPairCount = 0;
};

}  // namespace cairn::detail::vulkan
