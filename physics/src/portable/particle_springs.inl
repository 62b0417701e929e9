// Springs and bends.
//
// Each is an XPBD constraint (Macklin, Müller and Chentanez, 2016) that is solved once in a sub-step, for the impulse
// h * (stiffness * extension at the start + damper * rate of extension). Two things are added to it.
//
// The impulse starts from the last sub-step's. One pass can only carry a load from a spring to the next, so without
// that a chain would stretch by load * h^2 / mass at each link, whatever its stiffness. That makes the force lag, so
// it is stable only up to kMostRigidity; particles/effort.h sees to that.
//
// XPBD proper takes the extension at the end, which is a damper of stiffness * h, and soon stops any swing. Here only
// springs that need that to stay stable get it. The others are symplectic, and keep their energy.

// The coefficients of that rule.
struct Elasticity {
    Real stiffness;  // impulse for each metre of extension
    Real damper;     // impulse for each metre gained in the sub-step
    Real gain;       // the share of the missing impulse to add, given that adding it changes the extension
    Real lead;       // from 0 if it takes the extension at the start, to 1 at the end
};

// `crowding` is the inverse mass again, with each particle's counted once for each of its bonds. `mostStiffness` is for
// each kilogram.
CAIRN_HOT_FN Elasticity ElasticityOf(Real stiffness, Real damping, Real inverseMass, Real crowding, float mostStiffness,
                                     float h) {
    Real spring = Min(stiffness, mostStiffness / Max(inverseMass, kLeastInverseMass)) * h;
    Real lead = Clamp(spring * crowding * h - kExplicitRigidity, 0.0f, 1.0f);
    Real damper = damping + spring * lead;
    return Elasticity(spring, damper, 1.0f / (1.0f + damper * inverseMass * h), lead);
}

struct SpringRow {
    Vec3 span;  // from the first particle to the second, as the step began
    Real restLength;
    Elasticity law;
    Real breakImpulse;  // negative once it has torn
    Real impulse;       // drawing the ends together
    Vec3 offset;        // the span, as the sub-step began
    Real reach;         // the length of that
};

// These two take the second particle's motion less the first's, and return the impulse on the first.
CAIRN_HOT_FN Vec3 WarmStartSpring(CAIRN_INOUT(SpringRow) s, CAIRN_IN(Vec3) moved, Real inverseMass, float h) {
    s.offset = s.span + moved;
    s.reach = Length(s.offset);
    // A large load along a direction that is already out of date would set a chain zigzagging.
    Real most = s.reach * (kMostWarmTravel / h) / Max(inverseMass, kLeastInverseMass);
    s.impulse = Clamp(s.impulse, -most, most);
    return s.offset * (s.impulse / Max(s.reach, kLeastSpan));
}

CAIRN_HOT_FN Vec3 SolveSpring(CAIRN_INOUT(SpringRow) s, CAIRN_IN(Vec3) velocity, float h) {
    Vec3 travel = velocity * h;
    Vec3 ahead = s.offset + travel * s.law.lead;
    Real reachAhead = Max(Length(ahead), kLeastSpan);
    Real growth = Dot(s.offset + ahead, travel) / (s.reach + reachAhead);  // subtracting would lose it
    Real change = (s.law.stiffness * (s.reach - s.restLength) + s.law.damper * growth - s.impulse) * s.law.gain;

    Mask tears = s.impulse + change > s.breakImpulse;
    change = Select(tears, -s.impulse, change);
    if (Any(tears)) {
        s.law.stiffness = Select(tears, 0.0f, s.law.stiffness);
        s.law.damper = Select(tears, 0.0f, s.law.damper);
        s.breakImpulse = Select(tears, -1.0f, s.breakImpulse);
    }
    s.impulse = s.impulse + change;
    return ahead * (change / reachAhead);
}

struct BendRow {
    Vec3 shares;  // of an impulse, that the three particles take: the middle one's is -1
    Vec3 span;    // from the line to the middle particle, as the step began
    Elasticity law;
    Vec3 impulse;  // on the line
};

CAIRN_HOT_FN Vec3 Bulge(CAIRN_IN(BendRow) bend, CAIRN_IN(Vec3) first, CAIRN_IN(Vec3) middle, CAIRN_IN(Vec3) last) {
    return (middle - first) * bend.shares.x + (middle - last) * bend.shares.z;
}

// Sets the shares and the law. Each vector has a component for each particle.
CAIRN_HOT_FN void WeighBend(CAIRN_INOUT(BendRow) bend, Real share, Real stiffness, CAIRN_IN(Vec3) inverseMasses,
                            CAIRN_IN(Vec3) bonds, float mostStiffness, float h) {
    bend.shares = Vec3(share, -1.0f, 1.0f - share);
    Real first = inverseMasses.x * bend.shares.x;
    Real last = inverseMasses.z * bend.shares.z;
    bend.law = ElasticityOf(stiffness, 0.0f, inverseMasses.y + first * bend.shares.x + last * bend.shares.z,
                            inverseMasses.y * bonds.y + first * bonds.x + last * bonds.z, mostStiffness, h);
}

// Takes the bulges of the shifts and of the velocities, and returns what it adds to the impulse.
CAIRN_HOT_FN Vec3 SolveBend(CAIRN_INOUT(BendRow) bend, CAIRN_IN(Vec3) moved, CAIRN_IN(Vec3) velocity, float h) {
    Vec3 growth = velocity * h;
    Vec3 change = ((bend.span + moved) * bend.law.stiffness + growth * bend.law.damper - bend.impulse) * bend.law.gain;
    bend.impulse += change;
    return change;
}
