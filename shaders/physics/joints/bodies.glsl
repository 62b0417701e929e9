// The bodies of a joint, either of which may be the world.

uint BodyOf(uint joint, uint side) { return joints.at[joint].ends[side].body; }
bool EndHas(uint body, uint flag) { return body != kNone && HasFlag(body, flag); }
uint MarksOf(uint body) { return body != kNone ? scratch.at[body].marks : 0u; }

// A dynamic one, whose island and verdict are the joint's too.
uint OwnerOfJoint(uint joint) { return BodyOf(joint, EndHas(BodyOf(joint, 0u), kBodyDynamic) ? 0u : 1u); }

bool JointIs(uint joint, uint flag) { return (joints.at[joint].flags & flag) != 0u; }
bool JointWas(uint joint, uint flag) { return (jointStates.at[joint].flags & flag) != 0u; }

// Whether it lends inertia. In a contradiction, that would raise the force that asks for it. The CPU makes an
// exception of the joints that it solves exactly.
bool Lends(uint joint) { return JointIs(joint, kJointFlutters) && jointStates.at[joint].error <= kTornShare; }

// For each metre of arm.
float InertiaLentBy(uint joint, float h) {
    return Lends(joint) ? LoanFor(jointStates.at[joint].steadyForce, h) : 0.0;
}
