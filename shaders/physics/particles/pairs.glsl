// Finds and colours the pairs of a set's particles that touch or nearly do. The list is in rising order, whatever the
// timing.
#include "particles/pair_state.glsl"

const uint kMostLooks = 192u;  // at cells and particles, for the pairs of one particle
const uint kMostRounds = 64u;  // of colouring

shared uint crowded;
shared uint lastUncolored;  // counts the rounds, up to the last that left a pair with no colour
shared uint colorCounts[kMaxPairColors];
shared vec3 lows[kGroupSize], highs[kGroupSize];

float PairReach() { return (2.0 + kSkinPerRadius) * terms.radius; }

vec3 PlaceOf(uint index) {
    precise vec3 place =
        particleStates.at[index].position - particleStates.at[ParticleAt(0u)].position + particleWork.at[index].shift;
    return place;
}

// Far particles share the outermost cells.
ivec3 CellOf(vec3 place) { return ivec3(floor(clamp(place * (1.0 / PairReach()), -kMostCells, kMostCells))); }

uint BucketOf(ivec3 cell) {
    uvec3 parts = uvec3(cell) * uvec3(1u, kCellStrideY, kCellStrideZ);
    return terms.place.buckets.first + ((parts.x + parts.y + parts.z) & (Count(terms.place.buckets) - 1u));
}

// Whether any two particles may close by more than their skin, between the last search and the end of this sub-step.
bool ArePairsStale(float h) {
    Aabb spread = Aabb(vec3(kFinite), vec3(-kFinite));
    for (uint i = terms.place.particles.first + gl_LocalInvocationIndex; i < terms.place.particles.end;
         i += kGroupSize) {
        vec3 moved = particleWork.at[i].shift + particleWork.at[i].velocity * h - particleWork.at[i].searchedShift;
        spread = Union(spread, Aabb(moved, moved));
    }
    lows[gl_LocalInvocationIndex] = spread.low;
    highs[gl_LocalInvocationIndex] = spread.high;
    barrier();
    spread = Aabb(lows[0], highs[0]);
    for (uint lane = 1u; lane < kGroupSize; ++lane) spread = Union(spread, Aabb(lows[lane], highs[lane]));
    barrier();
    return distance(spread.low, spread.high) > kSkinPerRadius * terms.radius;
}

void File(uint index) {
    particleWork.at[index].searchedShift = particleWork.at[index].shift;
    particleWork.at[index].nextInBucket = atomicExchange(buckets.at[BucketOf(CellOf(PlaceOf(index)))], index);
    particleWork.at[index].bid = particleWork.at[index].colors = 0u;
}

// Neighbours in a rope or a sheet that were made overlapping are meant to.
bool AreExempt(ParticleTerms a, ParticleTerms b) {
    return a.inverseMass + b.inverseMass == 0.0 ||
           (a.bonds * b.bonds > 0.0 && distance(a.home, b.home) < 2.0 * terms.radius);
}

// Puts a pair among those of its first particle, which lie from `first` to `end`.
void InsertPair(uint first, uint end, uint a, uint b) {
    uint place = end;
    for (; place > first && pairWork.at[place - 1u].b > b; --place) pairWork.at[place].b = pairWork.at[place - 1u].b;
    pairWork.at[place].b = b;
    pairWork.at[end].a = a;
}

// Counts a particle's pairs with later ones, and writes them from `first` on unless that is kNone.
uint FindPairsOf(uint index, uint first) {
    vec3 place = PlaceOf(index);
    ivec3 cell = ivec3(0);
    uint count = 0u;
    uint other = kNone;
    int cells = 0;
    uint looks = 0u;
    for (; (other != kNone || cells < 27) && looks < kMostLooks; ++looks) {
        if (other == kNone) {
            cell = CellOf(place) + ivec3(cells % 3, cells / 3 % 3, cells / 9) - 1;
            other = buckets.at[BucketOf(cell)];
            ++cells;
        } else {
            vec3 there = PlaceOf(other);
            if (other > index && CellOf(there) == cell && distance(there, place) < PairReach() &&
                !AreExempt(particles.at[index], particles.at[other])) {
                if (first != kNone) InsertPair(first, first + count, index - ParticleAt(0u), other - ParticleAt(0u));
                ++count;
            }
            other = particleWork.at[other].nextInBucket;
        }
    }
    if (looks == kMostLooks) atomicOr(crowded, 1u);
    return count;
}

// Returns how many there are.
uint ListPairs() {
    Span run = OwnRun(terms.place.particles);
    uint next = kNone;
    uint total = 0u;
    [[dont_unroll]] for (int writes = 0; writes < 2; ++writes) {
        uint count = 0u;
        for (uint i = run.first; i < run.end; ++i) count += FindPairsOf(i, next == kNone ? kNone : next + count);
        uvec2 sums = SumCounts(count);
        if (sums.y > Count(terms.place.pairs)) atomicOr(crowded, 1u);
        Synchronize();
        bool fits = atomicOr(crowded, 0u) == 0u;
        next = terms.place.pairs.first + sums.x;
        total = fits ? sums.y : 0u;
        if (!fits) run.end = run.first;
    }
    return total;
}

vec3 LastStretch(uint a, uint b, Span last) {
    vec3 stretch = vec3(0.0);
    while (last.first < last.end) {
        uint middle = (last.first + last.end) / 2u;
        PairState old = lastPairs.at[middle];
        stretch = old.a == a && old.b == b ? old.stretch : stretch;
        last = old.a < a || (old.a == a && old.b < b) ? Span(middle + 1u, last.end) : Span(last.first, middle);
    }
    return stretch;
}

void StartPair(uint index, Span last) {
    PairWork pair = pairWork.at[index];
    float mass = 1.0 / (InverseMassOf(pair.a) + InverseMassOf(pair.b));
    pair.color = kNone;
    pair.span = particleStates.at[ParticleAt(pair.a)].position - particleStates.at[ParticleAt(pair.b)].position;
    pair.contact =
        NewParticleContact(vec3(0.0), mass, mass, terms.material.dynamicFriction, terms.material.restitution, 0.0);
    pair.contact.grip = MovedIn(pair) + LastStretch(pair.a, pair.b, last);
    pair.contact.kept = 1.0;
    pairWork.at[index] = pair;
}

// In each round, a pair that bids highest at both its particles takes the first colour that is free at both.
void Contend(uint index, uint round, bool takes) {
    if (pairWork.at[index].color != kNone) return;
    uint a = ParticleAt(pairWork.at[index].a);
    uint b = ParticleAt(pairWork.at[index].b);
    uint number = index - terms.place.pairs.first;
    uint bid = (round + 1u) << 24 | (Scramble(number + (round << 16)) & 0xFF0000u) | number;
    if (!takes) {
        atomicMax(particleWork.at[a].bid, bid);
        atomicMax(particleWork.at[b].bid, bid);
    } else if (particleWork.at[a].bid == bid && particleWork.at[b].bid == bid) {
        uint color = uint(findLSB(~(particleWork.at[a].colors | particleWork.at[b].colors)));
        if (color >= kMaxPairColors) atomicOr(crowded, 1u);
        color %= kMaxPairColors;
        particleWork.at[a].colors |= 1u << color;
        particleWork.at[b].colors |= 1u << color;
        pairWork.at[index].color = color;
        atomicAdd(colorCounts[color], 1u);
    } else {
        atomicMax(lastUncolored, round + 1u);
    }
}

void ColorPairs(Span listed) {
    uint lane = gl_LocalInvocationIndex;
    for (uint round = 0u; round < kMostRounds && atomicMax(lastUncolored, 0u) >= round; ++round) {
        CAIRN_EACH(listed, Contend(item, round, false));
        CAIRN_EACH(listed, Contend(item, round, true));
    }
    bool fits = crowded == 0u && lastUncolored < kMostRounds;
    uint count = lane < kMaxPairColors && fits ? colorCounts[lane] : 0u;
    uint start = listed.first + SumCounts(count).x;
    if (lane <= kMaxPairColors) setOutcomes.at[setIndex].colorStarts[lane] = start;
    if (lane < kMaxPairColors) colorCounts[lane] = start;
    if (count > 0u) atomicMax(setOutcomes.at[setIndex].pairColors, lane + 1u);
    if (lane == 0u) setOutcomes.at[setIndex].pairCount = Count(listed);
    if (lane == 0u && !fits) {
        atomicOr(setOutcomes.at[setIndex].flags, kSetCrowded);
        atomicOr(tally.crowdedSets, 1u);
    }
    barrier();
    CAIRN_EACH(listed, if (fits) pairOrder.at[atomicAdd(colorCounts[pairWork.at[item].color], 1u)] = item);
}

PairState LastStateOf(uint pair, bool startsStep) {
    if (startsStep) return pairStates.at[pair];
    return StateOf(pairWork.at[pair]);
}

void RenewPairs(bool startsStep) {
    uint lane = gl_LocalInvocationIndex;
    if (lane == 0u) crowded = lastUncolored = 0u;
    if (lane < kMaxPairColors) colorCounts[lane] = 0u;
    Span last = FirstPairs(startsStep ? terms.pairCount : setOutcomes.at[setIndex].pairCount);
    CAIRN_EACH(last, lastPairs.at[item] = LastStateOf(item, startsStep));
    CAIRN_EACH(terms.place.buckets, buckets.at[item] = kNone);
    CAIRN_EACH(terms.place.particles, File(item));
    Span listed = FirstPairs(ListPairs());
    CAIRN_EACH(listed, StartPair(item, last));
    ColorPairs(listed);
}
