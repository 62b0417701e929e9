// What the broad phase asks of a body.

struct Aabb {
    Vec3 low, high;
};

CAIRN_HOT_FN bool Overlap(CAIRN_IN(Aabb) a, CAIRN_IN(Aabb) b) {
    Vec3 gap = Max(a.low - b.high, b.low - a.high);
    return Max(Max(gap.x, gap.y), gap.z) <= 0.0f;
}

CAIRN_HOT_FN bool Contains(CAIRN_IN(Aabb) outer, CAIRN_IN(Aabb) inner) {
    Vec3 excess = Max(outer.low - inner.low, inner.high - outer.high);
    return Max(Max(excess.x, excess.y), excess.z) <= 0.0f;
}

CAIRN_HOT_FN Aabb Union(CAIRN_IN(Aabb) a, CAIRN_IN(Aabb) b) { return Aabb(Min(a.low, b.low), Max(a.high, b.high)); }
CAIRN_HOT_FN Aabb Grown(CAIRN_IN(Aabb) a, float by) { return Aabb(a.low - Vec3(by), a.high + Vec3(by)); }

CAIRN_HOT_FN Aabb Swept(CAIRN_IN(Aabb) a, CAIRN_IN(Vec3) travel) {
    return Aabb(a.low + Min(travel, Vec3(0.0f)), a.high + Max(travel, Vec3(0.0f)));
}

CAIRN_HOT_FN float SwingOf(CAIRN_IN(BodyState) state, CAIRN_IN(BodySurface) body, CAIRN_IN(StepParameters) params) {
    return Length(state.angularVelocity) * params.timeStep * body.shape.reach;
}

CAIRN_HOT_FN float MarginOf(CAIRN_IN(BodySurface) body, CAIRN_IN(StepParameters) params) {
    return IsDynamic(body) ? ContactMargin(body.shape.size, params.fallDistance) : 0.0f;
}

// Holds the body and its margin throughout the next step, if its velocity stays as it is.
CAIRN_HOT_FN Aabb StepBounds(CAIRN_IN(BodyState) state, CAIRN_IN(BodySurface) body, CAIRN_IN(StepParameters) params) {
    Vec3 core = Multiply(AbsMatrix(ToMatrix(state.rotation)), body.shape.halfExtents);
    Vec3 extents = Min(core + Vec3(SwingOf(state, body, params)), Vec3(body.shape.reach)) +
                   Vec3(body.shape.radius + MarginOf(body, params));
    return Swept(Aabb(state.center - extents, state.center + extents), state.linearVelocity * params.timeStep);
}

CAIRN_HOT_FN bool CanCollide(CAIRN_IN(BodySurface) a, CAIRN_IN(BodySurface) b) {
    return HasShape(a) && HasShape(b) && (IsDynamic(a) || IsDynamic(b)) && (a.group & b.mask) != 0u &&
           (b.group & a.mask) != 0u && ((a.flags | b.flags) & (kBodySensor | kBodyElsewhere)) == 0u;
}
