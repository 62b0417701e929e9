// The fields of each record, as the saved bytes have them. In memory a record is copied whole.
#pragma once

#include "geometry/polyhedron.h"
#include "state/state_access.h"

namespace cairn::detail {

struct StateAccess::Records : StateAccess {
    using StateAccess::Of;

    static auto Of(glm::vec3& vector) { return List(vector.x, vector.y, vector.z); }
    static auto Of(glm::quat& rotation) { return List(rotation.x, rotation.y, rotation.z, rotation.w); }
    CAIRN_WHOLE(Vec3, x, y, z)
    CAIRN_WHOLE(Quat, v, w)
    CAIRN_WHOLE(Pose, position, rotation)
    CAIRN_WHOLE(Twist, linear, angular)
    CAIRN_WHOLE(Aabb, low, high)
    CAIRN_WHOLE(Symmetric3, xx, yy, zz, xy, xz, yz)
    CAIRN_WHOLE(Adjacency::Edge, previous, next)

    CAIRN_WHOLE(StepParameters, gravity, timeStep, fallDistance, minSubSteps, maxSubSteps, meter)
    static auto Of(PhysicsStats& stats) {
        auto& [bodies, characters, effectors, particleSystems, awakeBodies, gpuBodies, contacts, joints, islands,
               subSteps, awakeParticles, particleSubSteps, steps, rejectedCalls, milliseconds, cpuFallback] = stats;
        return List(bodies, awakeBodies, gpuBodies, contacts, joints, islands, subSteps, awakeParticles,
                    particleSubSteps, steps);
    }

    CAIRN_WHOLE(BodyState, center, effort, rotation, linearVelocity, restTime, angularVelocity, subSteps)
    CAIRN_WHOLE(Shape, halfExtents, radius, type, size, reach)
    CAIRN_WHOLE(BodySurface, shape, friction, restitution, mass, group, mask, flags)
    CAIRN_WHOLE(BodyDynamics, inverseInertia, inverseMass, force, linearDamping, torque, angularDamping, gravityScale,
                size, extent, sleepSpeed)
    static auto Of(Form& form) {
        auto& [geometry, collider, pose, scale] = form;
        return List(pose, scale);
    }
    CAIRN_WHOLE(PhysicsMaterial, staticFriction, dynamicFriction, rollingResistance, restitution, surfaceVelocity,
                frictionCombine, restitutionCombine)
    CAIRN_WHOLE(BodyLocks, axes, axle)
    CAIRN_WHOLE(BodySettings, origin, localCenter, moments, material, mass, density, linearDamping, angularDamping,
                gravityScale, sleepThreshold, shapeRevision, type, locks, enabled, sleepingAllowed, gravityEnabled,
                reportsContacts, hooksContacts, filtersPairs, sensor, bullet, breakable, principal, terrain)
    CAIRN_WHOLE(MassOverrides, center, inertia)
    CAIRN_WHOLE(ForceQueue::Entry, slot, frameLoad, stepLoad, impulse)
    CAIRN_WHOLE(KinematicTargets::Entry, slot, target, steps, stage)
    CAIRN_WHOLE(ColliderValues, offset, rotation, scale, margin, material, lengths)

    CAIRN_WHOLE(JointRecord, bodies, type, locked, driven, cycle, crossed, railed, enabled, collides, broken,
                minSubSteps, frames, thresholds, tilt, motoring, hard, unsolved, error, strain, steadyStrain,
                steadyForce, lent, blow, force, torque, coordinates, axes, coneAboutZ)
    CAIRN_WHOLE(JointBreakThresholds, force, torque, impulse)
    CAIRN_WHOLE(CoordinateRecord, force, load, bend)
    CAIRN_WHOLE(AxisRecord, limits, spring, motor, position, springForce, motorForce)
    CAIRN_WHOLE(JointLimits, low, high)
    CAIRN_WHOLE(JointSpring, stiffness, damping, rest, play, maxForce)
    CAIRN_WHOLE(JointMotor, mode, target, maxForce, maxSpeed)
    CAIRN_WHOLE(Joints::Counts, joints, partners)

    CAIRN_WHOLE(Contact, bodies, cache, manifold, chained, active, edited, touching)
    CAIRN_WHOLE(PairCache, axis, pointCount)
    CAIRN_WHOLE(Manifold, normal, friction, frictionForce, twistTorque, restitution, size, impulse, load, builtAt,
                masses, points)
    CAIRN_WHOLE(ManifoldPoint, anchorA, force, anchorB, lands)
    CAIRN_WHOLE(Contacts::Chain, next, pointCount)
    CAIRN_WHOLE(Traction, surfaceVelocity, rollingArm, rollingTorque, listed)

    CAIRN_WHOLE(ParticleSettings, radius, friction, restitution, damping, selfCollision, collisionGroup, collisionMask)
    CAIRN_WHOLE(Particle, position, mass, velocity, inverseMass, remainder, attachment, previous, bonds, home)
    CAIRN_WHOLE(Spring, particles, restLength, law, tension, torn)
    CAIRN_WHOLE(ParticleSpring, stiffness, damping, breakForce)
    CAIRN_WHOLE(Bend, particles, share, stiffness, force)
    CAIRN_WHOLE(ParticlePair, particles, gap, stretch)
    CAIRN_WHOLE(Attachment, particle, body, point, anchor)
    CAIRN_WHOLE(Neighbor, body, acceleration)
    CAIRN_WHOLE(ParticleLoad, acceleration, damping)

    CAIRN_WHOLE(CharacterRecord, body, figure, gait, pushForce, braking, nextUp, walk, jumpSpeed, groundBody, ground,
                ride, walked, unhindered, planted)
    CAIRN_WHOLE(Figure, up, radius, height, freedom)
    CAIRN_WHOLE(Gait, stepHeight, slopeSine, slopeCosine)
    CAIRN_WHOLE(Bump, time, point, normal, slot, material, depth)

    CAIRN_WHOLE(ContactEvent, type, collision)
    CAIRN_WHOLE(CollisionInfo, bodyA, bodyB, contactPoint, normal, penetrationDepth, impulse, childA, childB, triangleA,
                triangleB)
    CAIRN_WHOLE(SensorEvent, type, sensor, visitor)
    CAIRN_WHOLE(SleepEvent, type, body)
    CAIRN_WHOLE(JointBreakEvent, joint, bodyA, bodyB, force, torque)
    CAIRN_WHOLE(Sensors::Filing, box, filed)
    CAIRN_WHOLE(Sensors::Visit, sensor, visitor, confirmed)

    CAIRN_WHOLE(Cluster, glue, shatter, shapeRevision, members, bonds)
    CAIRN_WHOLE(GlueSettings, strength, toughness, crumbling, maxGap, anchors)
    CAIRN_WHOLE(Plane, point, normal)
    CAIRN_WHOLE(BrittleSettings, speed, count, seed, impactRadius, grain, minThickness)
    CAIRN_WHOLE(Member, number, mass)
    CAIRN_WHOLE(MassDistribution, volume, center, covariance)
    CAIRN_WHOLE(Bond, members, center, normal, along, area, halfLength, halfWidth)
    CAIRN_WHOLE(Knock, slot, point, impulse)
    CAIRN_WHOLE(BodyBreakEvent, source, fragment, point)
    CAIRN_WHOLE(Polyhedron, vertices, faces)

    CAIRN_WHOLE(Effectors::Record, step, restTime, loaded)
    static auto Of(EffectorState& state) {
        auto& [effector, region, mask, enabled, field] = state;
        return List(region, mask, enabled, field);
    }
    CAIRN_WHOLE(EffectorRegion, shape, position, rotation, halfExtents, falloff)
    static auto Of(std::monostate& /*nothing*/) { return List(); }
    CAIRN_WHOLE(Wind, velocity, density)
    CAIRN_WHOLE(Turbulence, velocity, gustSpeed, gustSize, frequency, density, seed)
    CAIRN_WHOLE(Vortex, speed, coreRadius, inflow, updraft, density)
    CAIRN_WHOLE(RadialForce, acceleration, force, radius)
    CAIRN_WHOLE(Drag, linear, angular, flow)
    CAIRN_WHOLE(Buoyancy, density, flow, linearDrag, angularDrag, dragCoefficient)

    // The greatest value of each enumeration.
    static constexpr auto kLasts =
        std::tuple(BodyId{~std::uint64_t{0}}, JointId{~std::uint64_t{0}}, CPUFallback::Breakable, Edit::Filter,
                   CombineRule::Average, AxisLocks::All, BodyType::Dynamic, KinematicTargets::Stage::Cancelled,
                   CustomColliderType(255), JointType::SixDof, JointMotor::Mode::Position, ContactEventType::End,
                   SensorEventType::Exit, SleepEventType::Wake, EffectorRegion::Shape::Cylinder);
};

}  // namespace cairn::detail
