#version 460
#extension GL_GOOGLE_include_directive : require
// Moves the bodies and puts them to sleep. Nothing before this pass changes what the next step starts from, so a step
// that has run out of room just leaves it out.
#include "step.glsl"

#include "solver/motion.glsl"

void Move(inout BodyState state, uint body) {
    BodyDynamics response = dynamics.at[body];
    Pose pose = PoseOf(state);
    Twist velocity = motions.at[body].velocity;
    Twist displacement = DisplacementOf(body, IsDynamic(body), Pace(0.0, frame.params.timeStep));
    vec3 spin = velocity.angular;
    FinishMotionOf(body, pose, velocity, displacement, response.inverseInertia);
    if (IsJointed(body)) {  // it has turned already
        pose.rotation = jointedBodies.at[body].rotation;
        if (LengthSquared(spin) < kFinite) velocity.angular = LimitLength(spin, kMaxAngularSpeed);
        float still = StillSpeed(response, frame.params.meter);
        if (SurfaceMotion(velocity, response.extent) > still) response.sleepSpeed = 0.0;
    }

    bool woken = !IsAwake(body) || (scratch.at[body].marks & kBodyDisturbed) != 0u;
    bool falling = IsFalling(motions.at[body].kick.linear, motions.at[body].reaction.linear) &&
                   (scratch.at[body].marks & kBodyBalanced) == 0u;
    float restTime = RestTimeAfter(woken ? 0.0 : state.restTime, velocity, displacement, falling, response.sleepSpeed,
                                   response.extent, frame.params.timeStep);
    Verdict verdict = verdicts.at[body];
    state = BodyState(pose.position, verdict.effort, pose.rotation, velocity.linear, restTime, velocity.angular,
                      verdict.subSteps);
}

Pose OriginOf(uint body) {
    BodyState state = states.at[body];
    Pose origin = details.at[body].origin;
    return Pose(state.center + Rotate(state.rotation, origin.position), Multiply(state.rotation, origin.rotation));
}

void main() {
    uint body;
    if (!TakeItem(body)) return;
    if (Uses(kUsesPoses)) poses.at[body] = DrawnPose(OriginOf(body), OriginOf(body));  // a frame may be waiting
    if (!StepFits()) return;
    if (IsSimulated(body)) {
        BodyState state = states.at[body];
        Move(state, body);
        states.at[body] = state;
        surfaces.at[body].flags = (surfaces.at[body].flags | kBodyAwake) & ~kBodyDormant;
    } else if ((verdicts.at[body].flags & kBodyFellAsleep) != 0u) {
        states.at[body].linearVelocity = vec3(0.0);
        states.at[body].angularVelocity = vec3(0.0);
        states.at[body].restTime = kTimeToSleep;
        surfaces.at[body].flags &= ~(kBodyAwake | kBodyDormant);
    } else if (IsDormant(body)) {
        surfaces.at[body].flags &= ~kBodyDormant;
    }
    if (Uses(kUsesPoses)) poses.at[body].current = OriginOf(body);
}
