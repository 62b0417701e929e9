// The sweeps over a set's springs and bends.

vec3 VelocityOf(uint number) { return particleWork.at[ParticleAt(number)].velocity; }
vec3 ShiftOf(uint number) { return particleWork.at[ParticleAt(number)].shift; }
float InverseMassOf(uint number) { return particleWork.at[ParticleAt(number)].inverseMass; }

void Push(uint number, vec3 impulse) {
    particleWork.at[ParticleAt(number)].velocity += impulse * InverseMassOf(number);
}

void SweepSpring(uint index, bool warming, float h) {
    uint a = springs.at[index].a;
    uint b = springs.at[index].b;
    SpringRow row = springRows.at[index];
    vec3 pull = warming ? WarmStartSpring(row, ShiftOf(b) - ShiftOf(a), InverseMassOf(a) + InverseMassOf(b), h)
                        : SolveSpring(row, VelocityOf(b) - VelocityOf(a), h);
    springRows.at[index] = row;
    Push(a, pull);
    Push(b, -pull);
}

void SweepBend(uint index, bool warming, float h) {
    uint[3] ends = bends.at[index].particles;
    BendRow row = bendRows.at[index];
    vec3 pull = row.impulse;
    if (!warming) {
        pull = SolveBend(row, Bulge(row, ShiftOf(ends[0]), ShiftOf(ends[1]), ShiftOf(ends[2])),
                         Bulge(row, VelocityOf(ends[0]), VelocityOf(ends[1]), VelocityOf(ends[2])), h);
        bendRows.at[index].impulse = row.impulse;
    }
    [[unroll]] for (int i = 0; i < 3; ++i)
        Push(ends[i], pull * row.shares[i]);
}

void SweepBonds(bool warming, float h) {
    for (uint phase = terms.place.bendPhases.first; phase < terms.place.bendPhases.end; ++phase) {
        Span span = bondPhases.at[phase];
        CAIRN_EACH(span, SweepBend(terms.place.bends.first + item, warming, h));
    }
    for (uint phase = terms.place.springPhases.first; phase < terms.place.springPhases.end; ++phase) {
        Span span = bondPhases.at[phase];
        CAIRN_EACH(span, SweepSpring(terms.place.springs.first + item, warming, h));
    }
}
