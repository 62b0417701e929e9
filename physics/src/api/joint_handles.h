#pragma once

#include "world/body_editor.h"

#include <cairn/physics/joint.h>

#include <memory>
#include <vector>

namespace cairn::detail {

class Simulation;

// What the library alone may do with a Joint.
struct JointAccess {
    static Simulation*& SimulationOf(Joint& joint) { return joint.m_Simulation; }
    static Simulation* SimulationOf(const Joint& joint) { return joint.m_Simulation; }
    static std::shared_ptr<Joint> Make(JointType type);
    static void SetId(Joint& joint, JointId id) { joint.m_Id = id; }
    static JointAxis AxisOf(Joint& joint, uint coordinate) { return {joint.shared_from_this(), coordinate}; }
};

inline JointId MakeJointId(uint slot, uint generation) { return JointId{std::uint64_t{generation} << 32U | slot}; }
inline uint SlotOf(JointId id) { return static_cast<uint>(id); }

// A system's Joint objects. It ties them to their records, and tells the bodies when a joint changes.
class JointHandles {
public:
    JointHandles(World& world, BodyEditor& editor) : m_World(world), m_Editor(editor) {}
    ~JointHandles();
    JointHandles(const JointHandles&) = delete;
    JointHandles& operator=(const JointHandles&) = delete;

    // The record has just been made.
    void Add(uint slot, std::shared_ptr<Joint> joint, Simulation& simulation);
    void Destroy(uint slot);
    void DestroyAllOf(uint body);

    // By slot; null where there is no joint.
    [[nodiscard]] const std::vector<std::shared_ptr<Joint>>& All() const { return m_Handles; }

    // Wakes its bodies. With an edit of Filter, whether they collide is considered again.
    void Note(uint slot, Edit edit);
    void SetEnabled(uint slot, bool enabled);

    // Disables the joints that the step broke, and gives their events.
    void ReportBreaks();
    std::vector<JointBreakEvent> breakEvents;

private:
    friend struct StateAccess;

    World& m_World;
    BodyEditor& m_Editor;
    Changes m_Changes;  // to the next two
    std::vector<std::shared_ptr<Joint>> m_Handles;
    Array<std::uint32_t> m_Generations;
};

}  // namespace cairn::detail
