// What a pair of particles keeps from one search to the next.

vec3 MovedIn(PairWork pair) {
    return particleWork.at[ParticleAt(pair.a)].shift - particleWork.at[ParticleAt(pair.b)].shift;
}

PairState StateOf(PairWork pair) {
    vec3 stretch = StretchOf(pair.contact, MovedIn(pair));
    return PairState(pair.a, pair.b, FiniteOrZero(pair.contact.gap),
                     LengthSquared(stretch) < kFinite ? stretch : vec3(0.0));
}

Span FirstPairs(uint count) { return Span(terms.place.pairs.first, terms.place.pairs.first + count); }
