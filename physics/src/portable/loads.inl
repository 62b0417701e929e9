// What the effectors do to one body or particle in a step, and the steady force that has the same effect.

const float kMostAcceleration = 1e12f;      // far past the speed limit in any step, and still finite when squared
const float kMostDamping = 1e6f;            // 1/s
const float kFaintPerWeight = 0.01f;        // a push below this share of its weight lets a subject sleep
const float kBalancedPerSleepSpeed = 0.1f;  // the most speed that what is left of the forces may give a sleeper

// The values of EffectorRegion::Shape.
const uint kRegionEverywhere = 0u;
const uint kRegionEllipsoid = 2u;
const uint kRegionCylinder = 3u;

struct Region {
    uint shape;
    Pose pose;
    Vec3 halfExtents;
    float falloff;
};

// From 0 outside to 1 where the fall-off ends.
CAIRN_FN float StrengthAt(CAIRN_IN(Region) region, CAIRN_IN(Vec3) point) {
    if (region.shape == kRegionEverywhere) return 1.0f;
    Vec3 share = Abs(InverseRotate(region.pose.rotation, point - region.pose.position)) / region.halfExtents;
    float outward = Largest(share);
    if (region.shape == kRegionEllipsoid) outward = Length(share);
    if (region.shape == kRegionCylinder) outward = Max(Length(share * Vec3(1.0f, 0.0f, 1.0f)), share.y);
    if (outward > 1.0f) return 0.0f;
    return 1.0f - outward >= region.falloff ? 1.0f : (1.0f - outward) / region.falloff;
}

// Which way a liquid lifts.
CAIRN_FN Vec3 UpOf(CAIRN_IN(Vec3) gravity) { return gravity != Vec3(0.0f) ? -UnitOf(gravity) : Vec3(0.0f, 1.0f, 0.0f); }

CAIRN_FN float HalfHeightOf(CAIRN_IN(Region) region, CAIRN_IN(Vec3) up) {
    return region.shape == kRegionEverywhere ? 0.0f
                                             : Dot(Abs(InverseRotate(region.pose.rotation, up)), region.halfExtents);
}

// For a liquid that fills it: how far a point is under the surface, and the strength anywhere above the bottom.
CAIRN_FN float DepthIn(CAIRN_IN(Region) region, CAIRN_IN(Vec3) point, CAIRN_IN(Vec3) up) {
    return Dot(region.pose.position - point, up) + HalfHeightOf(region, up);
}

CAIRN_FN float StrengthOver(CAIRN_IN(Region) region, CAIRN_IN(Vec3) point, CAIRN_IN(Vec3) up) {
    float height = Dot(point - region.pose.position, up);
    bool below = region.shape != kRegionEverywhere && height < -HalfHeightOf(region, up);
    return below ? 0.0f : StrengthAt(region, point - up * height);
}

// The sum of the effectors' loads. All but the torque are for each kilogram.
struct Load {
    Vec3 acceleration;
    float damping;    // 1/s
    Vec3 pull;        // each flow, times its damping
    float stiffness;  // 1/s^2 at which a liquid's lift grows with depth
    Vec3 torque;
    float angularDamping;
};

CAIRN_FN Load NoLoad() { return Load(Vec3(0.0f), 0.0f, Vec3(0.0f), 0.0f, Vec3(0.0f), 0.0f); }

CAIRN_FN bool IsZero(CAIRN_IN(Load) load) {
    return load.acceleration == Vec3(0.0f) && load.torque == Vec3(0.0f) && load.damping + load.angularDamping == 0.0f;
}

CAIRN_FN void AddLoad(CAIRN_INOUT(Load) sum, CAIRN_IN(Load) other, float strength) {
    sum = Load(sum.acceleration + other.acceleration * strength, sum.damping + other.damping * strength,
               sum.pull + other.pull * strength, sum.stiffness + other.stiffness * strength,
               sum.torque + other.torque * strength, sum.angularDamping + other.angularDamping * strength);
}

// A body's locks bear the rest, which cannot stir it.
CAIRN_FN Load Masked(CAIRN_IN(Load) load, CAIRN_IN(Twist) freedom) {
    return Load(load.acceleration * freedom.linear, load.damping, load.pull * freedom.linear, load.stiffness,
                load.torque * freedom.angular, load.angularDamping);
}

CAIRN_FN Vec3 Limited(CAIRN_IN(Vec3) a, float most) {
    float largest = Largest(Abs(a));
    return largest > most ? a * (most / largest) : a;
}

CAIRN_FN float RateOf(float drag, float mass) { return Min(drag, kMostDamping * mass) / mass; }

// The arguments are an EffectorLoad's.
CAIRN_FN Load LoadOn(float mass, CAIRN_IN(Vec3) force, CAIRN_IN(Vec3) torque, float drag, CAIRN_IN(Vec3) flow,
                     float angularDamping) {
    float damping = RateOf(drag, mass);
    return Load(Limited(force, kMostAcceleration * mass) / mass, damping, Limited(flow, kMaxLinearSpeed) * damping,
                0.0f, torque, Min(angularDamping, kMostDamping));
}

// The area of a shape's shadow along a unit vector in its frame. A general shape counts as the ellipsoid in its box.
CAIRN_FN float AreaFacing(CAIRN_IN(Shape) shape, CAIRN_IN(Vec3) direction) {
    Vec3 h = shape.halfExtents;
    Vec3 faces = Vec3(h.y * h.z, h.z * h.x, h.x * h.y) * Abs(direction);
    if (shape.type == kShapeGeneral) return kPi * Length(faces);
    float sideOn = Length(direction * Vec3(1.0f, 0.0f, 1.0f));
    return 4.0f * Dot(faces, Vec3(1.0f)) + shape.radius * (4.0f * h.y * sideOn + kPi * shape.radius);
}

// The velocity of a vortex's air, at an offset from a point of its axis. `speeds` are round, in and up.
CAIRN_FN Vec3 VortexAir(CAIRN_IN(Vec3) axis, CAIRN_IN(Vec3) offset, float coreRadius, CAIRN_IN(Vec3) speeds) {
    Vec3 outward = (offset - axis * Dot(offset, axis)) / coreRadius;
    float beyond = Max(Length(outward), 1.0f);  // in radii of the core
    Vec3 level = (Cross(axis, outward) * speeds.x - outward * speeds.y) / beyond;
    return (level + axis * speeds.z) / beyond;
}

CAIRN_FN Vec3 RadialPush(CAIRN_IN(Vec3) offset, float radius, float force) {
    float radii = radius > 0.0f ? Length(offset) / radius : 1.0f;
    return Normalized(offset) * (force * (radii > 1.0f ? 1.0f / (radii * radii) : radii));
}

struct Displacement {
    float volume;
    Vec3 center;  // of buoyancy
    float area;   // that the surface cuts, which is how fast the volume grows with depth
};

// Of a ball whose centre is so far under a surface. `up` is a unit vector, and the result is about that centre.
CAIRN_FN Displacement BallDisplacement(float radius, CAIRN_IN(Vec3) up, float depth) {
    float wet = Clamp(depth + radius, 0.0f, 2.0f * radius);
    float dry = 2.0f * radius - wet;
    return Displacement(kPi / 3.0f * wet * wet * (radius + dry), up * (-0.75f * dry * dry / (radius + dry)),
                        kPi * wet * dry);
}

// Sums the tetrahedra between triangles and a point on the surface of the liquid, which is their origin. The face that
// the surface cuts holds that point, so it adds nothing and need not be found.
struct WetCone {
    float sixVolumes;
    Vec3 moment;    // 24 times the first moment
    Vec3 twoAreas;  // which that face would cancel
};

// Adds what is below the surface of a triangle, whose corners are the columns.
CAIRN_FN void AddWetPart(CAIRN_INOUT(WetCone) cone, CAIRN_IN(Mat3) triangle, CAIRN_IN(Vec3) up) {
    Vec3 wet[4];
    int count = 0;
    Vec3 last = triangle.z;
    for (int i = 0; i < 3; ++i) {
        Vec3 corner = i == 0 ? triangle.x : i == 1 ? triangle.y : triangle.z;
        float before = Dot(last, up);
        float height = Dot(corner, up);
        if ((before < 0.0f) != (height < 0.0f)) wet[count++] = corner + (last - corner) * (height / (height - before));
        if (height < 0.0f) wet[count++] = corner;
        last = corner;
    }
    for (int i = 2; i < count; ++i) {
        Vec3 normal = Cross(wet[i - 1] - wet[0], wet[i] - wet[0]);
        float volume = Dot(wet[0], normal);
        cone = WetCone(cone.sixVolumes + volume, cone.moment + (wet[0] + wet[i - 1] + wet[i]) * volume,
                       cone.twoAreas + normal);
    }
}

// `share` is of what the triangles hold, which the shape fills.
CAIRN_FN Displacement DisplacementOf(CAIRN_IN(WetCone) cone, CAIRN_IN(Vec3) up, float depth, float share) {
    if (!(cone.sixVolumes > kTiny)) return Displacement(0.0f, Vec3(0.0f), 0.0f);
    return Displacement(cone.sixVolumes * share / 6.0f, up * depth + cone.moment / (4.0f * cone.sixVolumes),
                        Max(-0.5f * Dot(cone.twoAreas, up), 0.0f) * share);
}

// A Buoyancy.
struct Liquid {
    float density;
    Vec3 flow;
    float linearDrag, angularDrag, dragCoefficient;
};

// A body or a particle, at the pose that it will have half way through the step. A force that is found there and held
// for the whole step adds no energy to an orbit or a swell.
struct Loaded {
    Pose pose;
    Twist velocity;
    float mass;
    Vec3 gravity;  // as it feels it
    Shape shape;
};

// `wet` is in the subject's frame, and `volume` is its whole.
CAIRN_FN Load LoadOfLiquid(CAIRN_IN(Liquid) liquid, CAIRN_IN(Loaded) subject, float volume, CAIRN_IN(Displacement) wet,
                           CAIRN_IN(Vec3) up) {
    if (!(wet.volume > 0.0f)) return NoLoad();
    float mass = subject.mass;
    float displaced = liquid.density * wet.volume;  // kg
    float gravity = Max(-Dot(subject.gravity, up), 0.0f);
    Vec3 lift = up * Min(displaced * gravity, kMostAcceleration * mass);
    Vec3 stream = InverseRotate(subject.pose.rotation, liquid.flow - subject.velocity.linear);
    float pressure = 0.5f * liquid.density * liquid.dragCoefficient * wet.volume / volume;
    float drag =
        displaced * liquid.linearDrag + pressure * AreaFacing(subject.shape, Normalized(stream)) * Length(stream);
    float rimSpeed = Length(subject.velocity.angular) * subject.shape.reach;
    float spinDrag =
        displaced * liquid.angularDrag + pressure * AreaFacing(subject.shape, Normalized(Vec3(1.0f))) * rimSpeed;
    return Load(lift / mass, RateOf(drag, mass), liquid.flow * RateOf(drag, mass),
                Min(liquid.density * gravity * wet.area, kMostAcceleration * mass) / mass,
                Cross(Rotate(subject.pose.rotation, wet.center), lift), RateOf(spinDrag, mass));
}

// Whether it could stir a subject that is at rest.
CAIRN_FN bool Pushes(CAIRN_IN(Load) load, CAIRN_IN(Loaded) subject) {
    float faint = kFaintPerWeight * Length(subject.gravity);
    float extent = OuterReach(subject.shape);
    return Length(load.acceleration + load.pull) > faint || Largest(Abs(load.torque)) > faint * subject.mass * extent;
}

// Whether the acceleration of a subject at rest is too little, against the load's drag and stiffness, to call it awake.
// Over the damping, it is a terminal speed. Over the frequency, it is the top speed of a swing.
CAIRN_FN bool IsBalanced(CAIRN_IN(Load) load, CAIRN_IN(Vec3) acceleration, float sleepSpeed) {
    return Length(acceleration) <= kBalancedPerSleepSpeed * sleepSpeed * (load.damping + Sqrt(load.stiffness));
}

// A load that stays the same throughout a step.
struct SteadyLoad {
    Vec3 acceleration;     // for each kilogram of the subject's own
    float yield;           // the share of that, and of every other force, that is left to change its velocity
    float angularDamping;  // of the spin that the step begins with
    float angularYield;
};

// It changes the velocity as the load would, however strong the drag or stiff the liquid.
//
// Those two take back part of what any force does within the step, which is the same as more mass. Giving the solver
// that mass makes it hold for contacts and joints too, so a light sail passes on the whole force of the wind.
//
// Drag is integrated exactly. The liquid's spring is taken implicitly (Newmark, 1959), with a numerical damping that
// sets in only once it is too stiff for the step to follow. A flat body rolls about as fast as it heaves, so its
// turning is eased alike.
CAIRN_FN SteadyLoad Steady(CAIRN_IN(Load) load, CAIRN_IN(Vec3) velocity, CAIRN_IN(Vec3) up, float timeStep) {
    float kept = KeptShare(load.damping, timeStep);
    float rigidity = load.stiffness * timeStep * timeStep;
    float lead = 0.5f * rigidity / (1.0f + rigidity);  // of a step, by which the spring is felt ahead of its middle
    float springDamping = load.stiffness * timeStep * lead;
    float eased = 1.0f / (1.0f + 0.25f * (1.0f + lead) * (1.0f + lead) * rigidity * kept);

    Vec3 acceleration =
        load.acceleration + load.pull - velocity * load.damping - up * (springDamping * Dot(velocity, up));
    float angularDamping = Min(load.angularDamping + springDamping * eased, kMostDamping);
    return SteadyLoad(acceleration, kept * eased, angularDamping / eased, KeptShare(angularDamping, timeStep) * eased);
}

// The force and the torque that do so. The solver weighs the mass that is lent too, with `gravity`.
CAIRN_FN Twist ForceOf(CAIRN_IN(Load) load, CAIRN_IN(SteadyLoad) steady, float mass, CAIRN_IN(Vec3) gravity,
                       CAIRN_IN(BodyState) state, CAIRN_IN(Vec3) ownInverseInertia) {
    Vec3 lentWeight = gravity * (1.0f / steady.yield - 1.0f);
    Vec3 momentum = Rotate(state.rotation, InverseRotate(state.rotation, state.angularVelocity) / ownInverseInertia);
    return Twist((steady.acceleration - lentWeight) * mass, load.torque - momentum * steady.angularDamping);
}

// The kinds of built-in effector, and what a Field's values are for each.
const uint kFieldWind = 0u;        // vector: its velocity; values: density
const uint kFieldTurbulence = 1u;  // the same, and then the speed and the size of gusts, and the share of a beat
const uint kFieldVortex = 2u;      // vector: its speeds; values: density, and the core's radius
const uint kFieldRadial = 3u;      // values: acceleration, force and radius
const uint kFieldDrag = 4u;        // vector: its flow; values: the linear and angular rates
const uint kFieldLiquid = 5u;      // vector: its flow; values: the rest of a Liquid

const uint kMaxFields = 16u;

// A built-in effector, as a device takes it.
struct Field {
    uint kind, mask;
    Region region;
    Vec3 vector;
    float values[4];
    uint seed, beatLow, beatHigh;  // of turbulence; the last two count its whole beats so far
};
