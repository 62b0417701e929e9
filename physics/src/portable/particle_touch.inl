// A particle against a body that it can move. The arm is from the body's centre of mass.

// How the velocity of a body's point changes for a unit impulse there.
CAIRN_HOT_FN Vec3 ResponseAt(CAIRN_IN(Mobility) body, CAIRN_IN(Vec3) arm, CAIRN_IN(Vec3) direction) {
    return direction * body.inverseMass + Cross(Multiply(body.inverseInertia, Cross(arm, direction)), arm);
}

// A pinned particle may meet a body where its locks let it give no way, so its inverse mass without them is given too.
CAIRN_FN ParticleContact NewTouch(CAIRN_IN(Mobility) body, float freeInverseMass, float inverseMass, CAIRN_IN(Vec3) arm,
                                  CAIRN_IN(Vec3) normal, float friction, float restitution) {
    float least = kLeastLeverage * freeInverseMass;
    Vec3 u = Perpendicular(normal);
    Vec3 v = Cross(normal, u);
    Vec3 alongU = ResponseAt(body, arm, u);
    // At least the mobility along any tangent, so that friction never overshoots.
    float across = Max(Dot(alongU, u), Dot(ResponseAt(body, arm, v), v)) + Abs(Dot(alongU, v));
    return NewParticleContact(normal, 1.0f / Max(inverseMass + Dot(ResponseAt(body, arm, normal), normal), least),
                              1.0f / Max(inverseMass + across, least), friction, restitution, 0.0f);
}

// What the body gains when the particle takes an impulse.
CAIRN_HOT_FN Twist Recoil(CAIRN_IN(Mobility) body, CAIRN_IN(Vec3) arm, CAIRN_IN(Vec3) impulse) {
    return Twist(impulse * -body.inverseMass, Multiply(body.inverseInertia, Cross(impulse, arm)));
}
