// The set that this workgroup has.

uint setIndex;
SetTerms terms;

// The result is the same for the whole workgroup.
bool TakeSet() {
    setIndex = GroupIndex();
    if (setIndex >= tally.launches[launch].count) return false;
    terms = sets.at[setIndex];
    return true;
}

bool SetIs(uint flag) { return ((terms.flags | setOutcomes.at[setIndex].flags) & flag) != 0u; }
uint Count(Span span) { return span.end - span.first; }
uint ParticleAt(uint number) { return terms.place.particles.first + number; }
uint OwnPartner() { return setIndex * kMaxPartners + gl_LocalInvocationIndex; }
float SetSubStepTime() { return SharedSubStepTime() / float(terms.divisions); }

// The items that an invocation takes when their order counts: one run of them, after those of the invocations before.
Span OwnRun(Span span) {
    uint size = DivideRoundingUp(Count(span), kGroupSize);
    uint first = span.first + size * gl_LocalInvocationIndex;
    return Span(min(first, span.end), min(first + size, span.end));
}

// The whole workgroup must run each of these.

void Synchronize() {
    memoryBarrierBuffer();
    barrier();
}

#define CAIRN_EACH(span, work)                                                                    \
    for (uint item = span.first + gl_LocalInvocationIndex; item < span.end; item += kGroupSize) { \
        work;                                                                                     \
    }                                                                                             \
    Synchronize()

shared uint laneCounts[kGroupSize];

// The sum of the counts of the invocations before this one, and that of all.
uvec2 SumCounts(uint count) {
    laneCounts[gl_LocalInvocationIndex] = count;
    barrier();
    uvec2 sums = uvec2(0u);
    for (uint lane = 0u; lane < kGroupSize; ++lane)
        sums += laneCounts[lane] * uvec2(lane < gl_LocalInvocationIndex, 1u);
    barrier();
    return sums;
}
