#include "joints/joints.h"

#include "math/affine.h"

#include <algorithm>
#include <bit>

namespace cairn::detail {
namespace {

#include "portable/joint_geometry.inl"

// A kind of joint.
struct Description {
    CoordinateSet locked;
    CoordinateSet axes;        // those that the user can set
    CoordinateSet closed = 0;  // of those, the ones whose limits start at 0 and 0
    bool crossed = false;
};

constexpr Description Describe(JointType type) {
    switch (type) {
        case JointType::Ball: return {kSlides, 0};
        case JointType::Fixed: return {kSlides | kTurns, 0};
        case JointType::Hinge: return {kSlides | SetOf(kTurnY, kTurnZ), SetOf(kTurnX)};
        case JointType::Slider: return {SetOf(kSlideY, kSlideZ) | kTurns, SetOf(kSlideX)};
        case JointType::Universal: return {kSlides | SetOf(kTurnY), SetOf(kTurnX, kTurnZ), 0, true};
        case JointType::Hinge2:
            return {SetOf(kSlideY, kSlideZ, kTurnY), SetOf(kSlideX, kTurnX, kTurnZ), SetOf(kSlideX), true};
        case JointType::ConeTwist: return {kSlides, kAngles};
        case JointType::Distance: return {0, SetOf(kDistance)};
        case JointType::SixDof: break;
    }
    return {0, kSlides | kTurns, kSlides | kTurns};
}

bool IsClosed(const AxisRecord& axis) { return axis.limits.low == 0 && axis.limits.high == 0; }

bool Acts(const AxisRecord& axis) {
    return axis.limits.low > -kUnlimited || axis.limits.high < kUnlimited || axis.spring.stiffness > 0 ||
           axis.spring.damping > 0 || axis.motor.maxForce > 0;
}

bool GoesRound(const JointRecord& joint, uint coordinate) {
    return coordinate == kTurnX || (coordinate == kTurnZ && joint.crossed);
}

// A turn about X alone leaves the X axis where it is, and the plane of the other two.
bool IsRailed(const JointRecord& joint) {
    constexpr CoordinateSet kAcross = SetOf(kSlideY, kSlideZ);
    const CoordinateSet locked = joint.locked & kTurns;
    const bool planeAlike = (joint.locked & kAcross) == kAcross || ((joint.locked | joint.driven) & kAcross) == 0;
    return locked == kTurns || (locked == SetOf(kTurnY, kTurnZ) && planeAlike);
}

// The count of turns nearest the last, unless the next one lies nearer the limits, as after a teleport it may.
float CountTurns(float angle, const AxisRecord& axis) {
    const auto beyond = [&](float position) { return position - Clamp(position, axis.limits.low, axis.limits.high); };
    const float nearest = Unwrapped(angle, axis.position);
    const float next = nearest - 2 * kPi * Sign(beyond(nearest));
    return Abs(beyond(next)) < Abs(beyond(nearest)) ? next : nearest;
}

// The frame whose X is this one's Y, so many times over.
Quat CycledAxes(Quat rotation, uint times) {
    for (uint i = 0; i < times % 3; ++i) rotation = Multiply(rotation, Quat{Vec3(0.5f), 0.5f});
    return rotation;
}

BodyState StateOf(uint body, const Bodies& bodies) {
    return body != kNone ? bodies.states[body] : BodyState{Vec3(0), 0, Identity(), Vec3(0), 0, Vec3(0), 0};
}

uint TakeFree(Tracked<uint>& free, uint end) { return free.IsEmpty() ? end : free.Pop(); }

}  // namespace

uint Joints::Create(JointType type, const std::array<uint, 2>& bodies, const std::array<Pose, 2>& frames) {
    const Description kind = Describe(type);
    JointRecord joint{.bodies = bodies, .type = type, .crossed = kind.crossed, .frames = frames};
    joint.axes.fill(kNone);
    for (uint coordinate = 0; coordinate < kCoordinateCount; ++coordinate) {
        if (!Holds(kind.axes, coordinate)) continue;
        const uint index = joint.axes[coordinate] = TakeFree(m_FreeAxes, m_Axes.Size());
        m_Axes.Extend(index + 1, {});
        m_Axes[index] = {};
        if (Holds(kind.closed, coordinate)) m_Axes[index].limits = {0, 0};
    }

    const uint slot = TakeFree(m_Free, m_Records.Size());
    m_Records.Extend(slot + 1, joint);
    m_Records[slot] = joint;
    NoteChange(slot);
    CountJoint(bodies, 1);
    m_Lists.ReserveBodies(m_Counts.Size());
    m_Lists.Add(slot, bodies);
    return slot;
}

CoordinateSet Joints::AxesOf(JointType type) { return Describe(type).axes; }

void Joints::Destroy(uint slot) {
    const JointRecord& joint = m_Records[slot];
    m_Lists.Remove(slot, joint.bodies);
    CountJoint(joint.bodies, -1);
    for (const uint index : joint.axes) {
        if (index != kNone) m_FreeAxes.Push(index);
    }
    m_Free.Push(slot);
    ++m_Revision;
}

void Joints::CountJoint(const std::array<uint, 2>& bodies, int change) {
    const uint fewer = bodies[1] == kNone || (bodies[0] != kNone && CountOf(bodies[0]) < CountOf(bodies[1])) ? 0 : 1;
    bool twinned = false;
    ForEachOf(bodies[fewer], [&](uint slot, uint side) {
        twinned = twinned || m_Records[slot].bodies[1 - side] == bodies[1 - fewer];
    });
    for (const uint body : bodies) {
        if (body == kNone) continue;
        m_Counts.Extend(body + 1, {});
        m_Counts.Edit(body).joints += static_cast<uint>(change);
        if (!twinned) m_Counts.Edit(body).partners += static_cast<uint>(change);
    }
}

void Joints::NoteChange(uint slot) {
    ++m_Revision;
    m_RecordChanges.Note(slot);
    for (const uint index : m_Records[slot].axes) {
        if (index != kNone) m_AxisChanges.Note(index);
    }
}

void Joints::NoteChangesAround(std::span<const uint> bodies) {
    if (Count() == 0 || !(m_RecordChanges.AreKept() || m_AxisChanges.AreKept())) return;
    for (const uint body : bodies) ForEachOf(body, [&](uint slot, uint /*side*/) { NoteChange(slot); });
}

void Joints::NoteAllSolved() {
    m_RecordChanges.NoteAll();
    m_AxisChanges.NoteAll();
}

void Joints::ShiftOrigin(const Vec3& newOrigin) {
    m_RecordChanges.NoteAll();
    for (JointRecord& joint : m_Records) {
        for (uint side = 0; side < 2; ++side) {
            if (joint.bodies[side] == kNone) joint.frames[side].position -= newOrigin;
        }
    }
}

void Joints::Unload(uint slot) {
    NoteChange(slot);
    JointRecord& joint = m_Records[slot];
    joint.coordinates = {};
    joint.force = joint.torque = Vec3(0);
    joint.strain = joint.steadyStrain = joint.steadyForce = 0;
    joint.hard = false;
    joint.unsolved = true;
    for (const uint index : joint.axes) {
        if (index != kNone) m_Axes[index].springForce = m_Axes[index].motorForce = 0;
    }
}

void Joints::Arrange(uint slot) {
    JointRecord& joint = m_Records[slot];
    if (joint.type == JointType::SixDof) ChooseChart(joint);
    const CoordinateSet wasLocked = std::exchange(joint.locked, Describe(joint.type).locked);
    joint.driven = 0;
    for (uint coordinate = 0; coordinate < kCoordinateCount; ++coordinate) {
        if (joint.axes[coordinate] == kNone) continue;
        AxisRecord& axis = m_Axes[joint.axes[coordinate]];
        if (coordinate == kDistance && axis.limits.high == 0) {
            joint.locked |= kSlides;  // a distance of 0 has no direction
        } else if (IsClosed(axis)) {
            joint.locked |= SetOf(coordinate);
        } else if (Acts(axis) || GoesRound(joint, coordinate)) {
            joint.driven |= SetOf(coordinate);
        }
        if (!Holds(joint.driven, coordinate)) axis.position = axis.springForce = axis.motorForce = 0;
    }
    joint.railed = IsRailed(joint);
    if (joint.locked != wasLocked) joint.coordinates = {};
    if ((joint.locked | joint.driven) == 0) Unload(slot);
}

// Cycles the axes so that whatever turns are open can go round without end: a lone one as the twist, and two as the
// ends of a cross.
void Joints::ChooseChart(JointRecord& joint) {
    uint open = 0;  // a bit for each of the user's axes
    for (uint axis = 0; axis < 3; ++axis) {
        if (!IsClosed(m_Axes[joint.axes[kTurnX + axis]])) open |= 1U << (axis + joint.cycle) % 3;
    }
    joint.crossed = std::popcount(open) == 2;
    uint cycle = std::popcount(open) == 1 ? static_cast<uint>(std::countr_zero(open)) : 0;
    if (joint.crossed) cycle = (static_cast<uint>(std::countr_one(open)) + 2) % 3;

    const uint change = (cycle + 3 - joint.cycle) % 3;
    joint.cycle = static_cast<std::uint8_t>(cycle);
    for (Pose& frame : joint.frames) frame.rotation = CycledAxes(frame.rotation, change);
    for (const uint first : {kSlideX, kTurnX}) {
        const std::span<uint> axes = std::span(joint.axes).subspan(first, 3);
        std::ranges::rotate(axes, axes.begin() + change);
    }
    if (change != 0) joint.coordinates = {};
}

uint Joints::Cycled(uint slot, uint coordinate) const {
    if (coordinate >= kDistance) return coordinate;
    return coordinate / 3 * 3 + (coordinate + 3 - m_Records[slot].cycle) % 3;
}

Pose Joints::FrameOf(uint slot, uint side, const Bodies& bodies) const {
    const JointRecord& joint = m_Records[slot];
    const Pose frame = Compose(PoseOf(StateOf(joint.bodies[side], bodies)), joint.frames[side]);
    return {frame.position, CycledAxes(frame.rotation, 3U - joint.cycle)};
}

AxisMotion Joints::MotionOf(uint slot, uint coordinate, const Bodies& bodies) const {
    const JointRecord& joint = m_Records[slot];
    const BodyState a = StateOf(joint.bodies[0], bodies);
    const BodyState b = StateOf(joint.bodies[1], bodies);
    const Vec3 armA = Rotate(a.rotation, joint.frames[0].position);
    const Vec3 armB = Rotate(b.rotation, joint.frames[1].position);
    Measures measures{};
    MeasureJoint({false, joint.crossed, joint.railed && joint.bodies[1] == kNone, joint.tilt, OvalOf(joint)},
                 {armA, armB, b.center - a.center + armB - armA, Multiply(a.rotation, joint.frames[0].rotation),
                  Multiply(b.rotation, joint.frames[1].rotation)},
                 SetOf(coordinate), false, measures);
    const auto& [value, gradient] = measures.of[coordinate];
    return {GoesRound(joint, coordinate) ? CountTurns(value, AxisOf(joint, coordinate)) : value,
            Rate(gradient, {VelocityOf(a), VelocityOf(b)})};
}

void Joints::Recount(uint slot, const Bodies& bodies) {
    const JointRecord& joint = m_Records[slot];
    for (const uint coordinate : {kTurnX, kTurnZ}) {
        if (Holds(joint.driven, coordinate) && GoesRound(joint, coordinate))
            AxisOf(joint, coordinate).position = MotionOf(slot, coordinate, bodies).position;
    }
}

void Joints::Reframe(uint body, const Pose& shift) {
    ForEachOf(body, [&](uint slot, uint side) {
        NoteChange(slot);
        Pose& frame = m_Records[slot].frames[side];
        frame = Compose(shift, frame);
        frame.rotation = Normalize(frame.rotation);
    });
}

void Joints::Move(uint slot, uint side, uint body, const Pose& shift) {
    JointRecord& joint = m_Records[slot];
    m_Lists.Remove(slot, joint.bodies);
    CountJoint(joint.bodies, -1);
    joint.bodies[side] = body;
    joint.frames[side] = Compose(shift, joint.frames[side]);
    joint.frames[side].rotation = Normalize(joint.frames[side].rotation);
    CountJoint(joint.bodies, 1);
    m_Lists.ReserveBodies(m_Counts.Size());
    m_Lists.Add(slot, joint.bodies);
    NoteChange(slot);
}

bool Joints::HoldsHard(uint body) const {
    bool found = false;
    ForEachOf(body, [&](uint slot, uint /*side*/) { found = found || m_Records[slot].hard; });
    return found;
}

bool Joints::KeepsFromColliding(uint a, uint b) const {
    if (CountOf(a) > CountOf(b)) std::swap(a, b);
    bool found = false;
    ForEachOf(a, [&](uint slot, uint side) {
        const JointRecord& joint = m_Records[slot];
        found = found || (joint.bodies[1 - side] == b && joint.enabled && !joint.collides);
    });
    return found;
}

}  // namespace cairn::detail
