#pragma once

#include "core/adjacency.h"
#include "joints/joint_record.h"
#include "world/bodies.h"

namespace cairn::detail {

// Where a coordinate is, and how fast it changes.
struct AxisMotion {
    float position = 0, velocity = 0;
};

// The records of every joint, with a list for each body. A joint keeps its slot for life.
class Joints {
public:
    JointRecord& operator[](uint slot) { return m_Records[slot]; }
    const JointRecord& operator[](uint slot) const { return m_Records[slot]; }
    [[nodiscard]] uint Count() const { return m_Records.Size() - m_Free.Size(); }

    // The frames are as in JointRecord. Arrange() must follow.
    uint Create(JointType type, const std::array<uint, 2>& bodies, const std::array<Pose, 2>& frames);
    void Destroy(uint slot);

    // The coordinates that have an AxisRecord.
    [[nodiscard]] static CoordinateSet AxesOf(JointType type);
    // The joint must have that axis.
    AxisRecord& AxisOf(const JointRecord& joint, uint coordinate) { return m_Axes[joint.axes[coordinate]]; }
    [[nodiscard]] const AxisRecord& AxisOf(const JointRecord& joint, uint coordinate) const {
        return m_Axes[joint.axes[coordinate]];
    }
    // See JointChart.
    [[nodiscard]] float OvalOf(const JointRecord& joint) const {
        return Holds(joint.driven, kCone) ? AxisOf(joint, kCone).limits.high / joint.coneAboutZ : 1;
    }

    // Must go with any write through those references: for one joint, and for all the joints of some bodies.
    void NoteChange(uint slot);
    void NoteChangesAround(std::span<const uint> bodies);

    // For what a device's step has written.
    void NoteAllSolved();
    // Changes whenever a joint is made, edited or destroyed.
    [[nodiscard]] std::uint64_t Revision() const { return m_Revision; }

    // Forgets the forces that it bore.
    void Unload(uint slot);
    // Works out what is locked and driven, after a change to an axis.
    void Arrange(uint slot);

    // The coordinate of the record that stands for the user's.
    [[nodiscard]] uint Cycled(uint slot, uint coordinate) const;
    // The user's frame, in the world.
    [[nodiscard]] Pose FrameOf(uint slot, uint side, const Bodies& bodies) const;
    [[nodiscard]] AxisMotion MotionOf(uint slot, uint coordinate, const Bodies& bodies) const;

    // Counts its whole turns again, after a body has been put somewhere.
    void Recount(uint slot, const Bodies& bodies);

    // The body's BodyState has moved within it; `shift` takes the old frame to the new.
    void Reframe(uint body, const Pose& shift);

    // Takes one side of a joint to another body; `shift` takes the old one's frame to that one's.
    void Move(uint slot, uint side, uint body, const Pose& shift);

    // Subtracts the point from the frames that are fixed in the world.
    void ShiftOrigin(const Vec3& newOrigin);

    // Calls visit(joint's slot, the body's side of it), which may destroy that joint.
    template <class Visit>
    void ForEachOf(uint body, const Visit& visit) const {
        if (CountOf(body) > 0) m_Lists.ForEachOf(body, visit);
    }

    // Calls visit(slot) for each body that an enabled joint ties to this one.
    template <class Visit>
    void ForEachPartner(uint body, const Visit& visit) const {
        ForEachOf(body, [&](uint slot, uint side) {
            const uint other = m_Records[slot].bodies[1 - side];
            if (m_Records[slot].enabled && other != kNone) visit(other);
        });
    }

    // Whether one of its joints is solved exactly; see ExactSolver.
    [[nodiscard]] bool HoldsHard(uint body) const;

    // Whether a joint forbids the two bodies to collide.
    [[nodiscard]] bool KeepsFromColliding(uint a, uint b) const;

    // Its joints, enabled or not.
    [[nodiscard]] uint CountOf(uint body) const { return body < m_Counts.Size() ? m_Counts[body].joints : 0; }
    // The bodies that they tie it to, the world among them.
    [[nodiscard]] uint PartnerCountOf(uint body) const { return body < m_Counts.Size() ? m_Counts[body].partners : 0; }

private:
    friend struct StateAccess;

    struct Counts {
        uint joints = 0, partners = 0;
    };

    // For a joint that is not in the lists; `change` is 1 or -1.
    void CountJoint(const std::array<uint, 2>& bodies, int change);
    void ChooseChart(JointRecord& joint);

    Array<JointRecord> m_Records;
    Array<AxisRecord> m_Axes;
    Changes m_RecordChanges, m_AxisChanges;
    Tracked<uint> m_Free, m_FreeAxes;
    Adjacency m_Lists;
    Tracked<Counts> m_Counts;  // by body
    std::uint64_t m_Revision = 0;
};

}  // namespace cairn::detail
