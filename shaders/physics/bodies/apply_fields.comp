#version 460
#extension GL_GOOGLE_include_directive : require
// Turns the built-in effectors into a force on each dynamic body, as Effectors::ApplyTo() does. One that sleeps gets
// it too, in case a touch wakes it.
#include "step.glsl"

#include "bodies/noise.glsl"

// `up` is in the body's frame. The whole volume is set too.
Displacement Displace(uint body, Shape shape, vec3 up, float depth, out float volume) {
    volume = 4.0 / 3.0 * kPi * shape.radius * shape.radius * shape.radius;
    if (details.at[body].hulk == kNone) return BallDisplacement(shape.radius, up, depth);
    Hulk hulk = hulks.at[details.at[body].hulk];
    BodyForm form = details.at[body].form;
    vec3 center = form.pose.position + Rotate(form.pose.rotation, hulk.center * form.scale);
    vec3 slope = InverseRotate(form.pose.rotation, up) * form.scale;
    float steepness = length(slope);
    float level = (depth - dot(center, up)) / steepness;
    slope /= steepness;

    bool drowned = depth > OuterReach(shape);
    WetCone cone = WetCone(0.0, vec3(0.0), vec3(0.0));
    for (uint i = hulk.firstTriangle; i < hulk.endTriangle && !drowned; ++i) {
        Mat3 triangle = hulkTriangles.at[i];
        AddWetPart(cone, Mat3(triangle.x - slope * level, triangle.y - slope * level, triangle.z - slope * level),
                   slope);
    }
    Displacement wet = hulk.radius > 0.0 ? BallDisplacement(hulk.radius, slope, level)
                                         : DisplacementOf(cone, slope, level, hulk.share);
    if (drowned) wet = Displacement(hulk.volume, vec3(0.0), 0.0);
    float scale = abs(form.scale.x * form.scale.y * form.scale.z);
    volume = hulk.volume * scale;
    return Displacement(wet.volume * scale, center + Rotate(form.pose.rotation, wet.center * form.scale),
                        wet.area * scale / steepness);
}

Load LoadOf(Field field, uint body, Loaded subject, vec3 up) {
    vec3 offset = subject.pose.position - field.region.pose.position;
    float mass = subject.mass;
    if (field.kind == kFieldLiquid) {
        float depth = DepthIn(field.region, subject.pose.position, up);
        if (depth < -OuterReach(subject.shape)) return NoLoad();
        float volume;
        Displacement wet = Displace(body, subject.shape, InverseRotate(subject.pose.rotation, up), depth, volume);
        return LoadOfLiquid(Liquid(field.values[0], field.vector, field.values[1], field.values[2], field.values[3]),
                            subject, volume, wet, up);
    }
    if (field.kind == kFieldRadial)
        return LoadOn(mass, RadialPush(offset, field.values[2], field.values[0] * mass + field.values[1]), vec3(0.0),
                      0.0, vec3(0.0), 0.0);
    if (field.kind == kFieldDrag)
        return LoadOn(mass, vec3(0.0), vec3(0.0), field.values[0] * mass, field.vector, field.values[1]);

    vec3 air = field.vector;
    if (field.kind == kFieldTurbulence) air += Noise(offset / field.values[2], field) * field.values[1];
    if (field.kind == kFieldVortex)
        air = VortexAir(Rotate(field.region.pose.rotation, vec3(0.0, 1.0, 0.0)), offset, field.values[1], field.vector);
    vec3 stream = air - subject.velocity.linear;
    float area = AreaFacing(subject.shape, InverseRotate(subject.pose.rotation, UnitOf(stream)));
    return LoadOn(mass, vec3(0.0), vec3(0.0), min(0.5 * field.values[0] * area * length(stream), kFinite), air, 0.0);
}

void main() {
    uint body;
    if (!TakeItem(body) || !IsDynamic(body)) return;
    BodyState state = states.at[body];
    BodySurface surface = surfaces.at[body];
    BodyDynamics own = ownDynamics.at[body];
    Twist halfStep = Scaled(VelocityOf(state), 0.5 * frame.params.timeStep);
    Loaded subject =
        Loaded(Pose(state.center + halfStep.linear, Multiply(FromRotationVector(halfStep.angular), state.rotation)),
               VelocityOf(state), surface.mass, frame.params.gravity * own.gravityScale, surface.shape);
    Twist freedom = FreedomOf(HasFlag(body, kBodyLocked) ? details.at[body].locks : 0u);
    vec3 up = UpOf(frame.params.gravity);

    Load sum = NoLoad();
    uint marks = 0u;
    for (uint i = 0u; i < frame.fieldCount; ++i) {
        Field field = frame.fields[i];
        vec3 place = subject.pose.position;
        float strength =
            field.kind == kFieldLiquid ? StrengthOver(field.region, place, up) : StrengthAt(field.region, place);
        if (strength > 0.0 && (field.mask & surface.group) != 0u) {
            Load load = NoLoad();
            AddLoad(load, Masked(LoadOf(field, body, subject, up), freedom), strength);
            AddLoad(sum, load, 1.0);
            if (field.kind == kFieldTurbulence && Pushes(load, subject)) marks |= kBodyDisturbed;
        }
    }

    BodyDynamics loaded = own;
    if (!IsZero(sum)) {
        SteadyLoad steady = Steady(sum, state.linearVelocity, up, frame.params.timeStep);
        Twist force = ForceOf(sum, steady, surface.mass, subject.gravity, state, own.inverseInertia);
        loaded.inverseMass *= steady.yield;
        loaded.inverseInertia *= steady.angularYield;
        loaded.force = Limited(own.force + force.linear, kMaxEffect / loaded.inverseMass);
        loaded.torque = Limited(own.torque + force.angular, kMaxEffect / Largest(loaded.inverseInertia));
        vec3 unbalanced = (subject.gravity + own.force / surface.mass + sum.acceleration + sum.pull) * freedom.linear;
        if (IsBalanced(sum, unbalanced, own.sleepSpeed)) marks |= kBodyBalanced;
    }
    dynamics.at[body] = loaded;
    scratch.at[body].marks |= marks;
}
