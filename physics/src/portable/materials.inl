// What two surfaces make together, when either has more than a friction and a restitution.

const float kGripPerFall = 0.05f;   // of the speed of one step's fall; surfaces that slip more slowly grip
const float kSlidingShare = 0.99f;  // of its limit; friction that is nearer to it than this has given way

// A PhysicsMaterial.
struct Material {
    float staticFriction, dynamicFriction, rollingResistance, restitution;
    Vec3 surfaceVelocity;
    uint frictionRule, restitutionRule;
};

struct PairMaterial {
    float staticFriction, dynamicFriction, rollingResistance, restitution;
    Vec3 surfaceVelocity;  // of A's surface less B's, beyond their bodies' motion
};

CAIRN_HOT_FN PairMaterial Combine(CAIRN_IN(Material) a, CAIRN_IN(Material) b) {
    uint friction = a.frictionRule > b.frictionRule ? a.frictionRule : b.frictionRule;
    uint restitution = a.restitutionRule > b.restitutionRule ? a.restitutionRule : b.restitutionRule;
    return PairMaterial(
        CombineFriction(Max(a.staticFriction, a.dynamicFriction), Max(b.staticFriction, b.dynamicFriction), friction),
        CombineFriction(a.dynamicFriction, b.dynamicFriction, friction), Max(a.rollingResistance, b.rollingResistance),
        CombineRestitution(a.restitution, b.restitution, restitution), a.surfaceVelocity - b.surfaceVelocity);
}

// For surfaces that slip at this speed.
CAIRN_HOT_FN float FrictionAt(CAIRN_IN(PairMaterial) pair, float slip, CAIRN_IN(StepParameters) params) {
    return slip * params.timeStep <= kGripPerFall * params.fallDistance ? pair.staticFriction : pair.dynamicFriction;
}

CAIRN_HOT_FN Vec3 VelocityAlongSurface(CAIRN_IN(PairMaterial) pair, CAIRN_IN(Vec3) normal) {
    return pair.surfaceVelocity - normal * Dot(pair.surfaceVelocity, normal);
}

// It is static if it held in the last step, or if the surfaces are all but still against each other.
CAIRN_FN float FrictionOf(CAIRN_IN(PairMaterial) pair, CAIRN_IN(Manifold) manifold, int count, CAIRN_IN(BodyState) a,
                          CAIRN_IN(BodyState) b, CAIRN_IN(StepParameters) params) {
    if (pair.staticFriction == pair.dynamicFriction) return pair.dynamicFriction;
    float load = 0.0f;
    for (int i = 0; i < count; ++i) load += manifold.points[i].force;
    if (Length(manifold.frictionForce) < kSlidingShare * manifold.friction * load) return pair.staticFriction;
    Vec3 motion = PointMotion(VelocityOf(b), Rotate(b.rotation, manifold.points[0].anchorB)) -
                  PointMotion(VelocityOf(a), Rotate(a.rotation, manifold.points[0].anchorA)) - pair.surfaceVelocity;
    return FrictionAt(pair, Length(Cross(motion, Rotate(a.rotation, manifold.normal))), params);
}
