#include "particle_table.h"

#include "particles/effort.h"
#include "particles/particle_coloring.h"

#include <algorithm>
#include <bit>

namespace cairn::detail::vulkan {
namespace {

// What one workgroup is given.
constexpr uint kMostWork = 32768;  // see WorkOf()
constexpr uint kMostGrains = 2048;
constexpr uint kMostHolds = 256;
constexpr uint kMostPhases = 256;

constexpr uint kPairsPerParticle = 10;  // the densest packing has 9
constexpr uint kSparePairs = 64;

template <class Item, class Predicate>
BondOrder Order(const Array<Item>& items, uint particleCount, const Predicate& isLeftOut) {
    ParticleColoring coloring;
    coloring.Build(items, particleCount, kMostWork, isLeftOut);
    BondOrder order;
    order.phases.reserve(coloring.Groups().Size());
    for (const ParticleColoring::Group& group : coloring.Groups()) {
        order.phases.push_back({group.first, group.first + group.count});
        for (uint lane = 0; lane < group.count; ++lane) order.indices.push_back(coloring.ItemAt(group, lane));
    }
    return order;
}

// Sends convert(item) for each.
template <class Record, class Items, class Convert>
void Send(Uploader& uploader, const DeviceArray<Record>& array, const Span& span, const Items& items,
          const Convert& convert) {
    std::vector<Record> records(std::ranges::size(items));
    std::ranges::transform(items, records.begin(), convert);
    uploader.Write(array, span.first, records);
}

void UploadBonds(const ParticleSet& set, const ParticleTable& table, const SetPlace& place, const StepMemory& memory,
                 Uploader& uploader) {
    Send(uploader, memory.springs, place.springs, table.springs.indices, [&](uint index) {
        const auto& [ends, restLength, law, tension, torn] = set.springs[index];
        return SpringTerms{ends[0], ends[1], restLength, law.stiffness, law.damping, Min(law.breakForce, kFinite)};
    });
    Send(uploader, memory.springStates, place.springs, table.springs.indices,
         [&](uint index) { return SpringState{set.springs[index].tension, 0}; });
    Send(uploader, memory.bends, place.bends, table.bends.indices, [&](uint index) {
        const auto& [row, share, stiffness, force] = set.bends[index];
        return BendTerms{{row[0], row[1], row[2]}, share, stiffness};
    });
    Send(uploader, memory.bendForces, place.bends, table.bends.indices,
         [&](uint index) { return set.bends[index].force; });
    uploader.Write(memory.bondPhases, place.springPhases.first, table.springs.phases);
    uploader.Write(memory.bondPhases, place.bendPhases.first, table.bends.phases);
}

}  // namespace

ParticleTable TabulateParticles(const ParticleSet& set) {
    constexpr uint kTurnsPerWork = 6;
    constexpr uint kTurnsPerGrain = 1200;  // to find its pairs and to colour them
    constexpr uint kTurnsForBodies = 3 * kMaxTouchesEach + 8 * kMostHolds;
    const uint count = set.particles.Size();
    const uint grains = set.settings.selfCollision ? count : 0;
    const uint pairRoom = grains > 0 ? kPairsPerParticle * grains + kSparePairs : 0;
    ParticleTable oversized{.springs = {}, .bends = {}, .counts = {.particles = count}};
    if (WorkOf(set) > kMostWork || grains > kMostGrains || set.attachments.Size() > kMostHolds) return oversized;

    ParticleTable table = oversized;
    table.springs = Order(set.springs, count, [](const Spring& spring) { return spring.torn; });
    table.bends = Order(set.bends, count, [](const Bend& /*bend*/) { return false; });
    const auto phases = static_cast<uint>(table.springs.phases.size() + table.bends.phases.size());
    if (phases > kMostPhases) return oversized;
    table.fits = true;
    table.turns =
        (kTurnsPerWork * WorkOf(set) + kTurnsPerGrain * grains) / kGroupSize + kTurnsPerWork * phases + kTurnsForBodies;
    table.counts = {count,
                    static_cast<uint>(table.springs.indices.size()),
                    set.bends.Size(),
                    set.attachments.Size(),
                    phases,
                    pairRoom,
                    grains > 0 ? std::bit_ceil(kBucketsPerParticle * grains) : 0};
    return table;
}

SetPlace PlaceParticles(const ParticleTable& table, ParticleCounts& used) {
    const auto take = [](uint& total, std::size_t count) {
        const uint first = total;
        total += static_cast<uint>(count);
        return Span{first, total};
    };
    const ParticleCounts& counts = table.counts;
    return {take(used.particles, counts.particles),
            take(used.springs, counts.springs),
            take(used.bends, counts.bends),
            take(used.holds, counts.holds),
            take(used.phases, table.springs.phases.size()),
            take(used.phases, table.bends.phases.size()),
            take(used.pairs, counts.pairs),
            take(used.buckets, counts.buckets)};
}

void UploadParticles(const ParticleSet& set, uint slot, const ParticleTable& table, const SetPlace& place,
                     const StepMemory& memory, Uploader& uploader) {
    Send(uploader, memory.particles, place.particles, set.particles, [&](const Particle& particle) {
        const uint carrier = particle.attachment == kNone ? kNone : set.attachments[particle.attachment].body;
        return ParticleTerms{
            slot, carrier, particle.mass, particle.inverseMass, static_cast<float>(particle.bonds), particle.home};
    });
    Send(uploader, memory.particleStates, place.particles, set.particles, [](const Particle& particle) {
        return ParticleState{particle.position, particle.velocity, particle.remainder};
    });
    std::vector<NeighborState> neighbors(kMaxPartners, {kNone, ZeroTwist()});
    for (uint i = 0; i < std::min(set.neighbors.Size(), kMaxPartners); ++i)
        neighbors[i] = {set.neighbors[i].body, set.neighbors[i].acceleration};
    uploader.Write(memory.neighbors, std::size_t{slot} * kMaxPartners, neighbors);
    if (!table.fits) return;

    UploadBonds(set, table, place, memory, uploader);
    Send(uploader, memory.pairStates, place.pairs,
         std::span(set.pairs.begin(), std::min(set.pairs.Size(), table.counts.pairs)), [](const ParticlePair& pair) {
             return PairState{pair.particles[0], pair.particles[1], pair.gap, pair.stretch};
         });
    std::vector<Attachment> attachments(set.attachments.begin(), set.attachments.end());
    std::ranges::sort(attachments, {}, [](const Attachment& hold) { return std::pair(hold.body, hold.particle); });
    Send(uploader, memory.holds, place.holds, attachments,
         [](const Attachment& hold) { return HoldTerms{hold.particle, hold.body, hold.anchor}; });
}

void ReadParticles(ParticleSet& set, uint slot, const ParticleTable& table, const SetPlace& place,
                   const StepMemory& memory) {
    const auto states = memory.returnedParticles.Mapped().subspan(place.particles.first);
    for (uint i = 0; i < set.particles.Size(); ++i) {
        Particle& particle = set.particles[i];
        particle.previous = std::exchange(particle.position, states[i].position);
        particle.velocity = states[i].velocity;
        particle.remainder = states[i].remainder;
    }
    const auto springs = memory.returnedSprings.Mapped().subspan(place.springs.first, table.counts.springs);
    for (uint i = 0; i < springs.size(); ++i) {
        Spring& spring = set.springs[table.springs.indices[i]];
        spring.tension = springs[i].tension;
        spring.torn = springs[i].torn != 0;
    }
    const auto forces = memory.returnedBends.Mapped().subspan(place.bends.first);
    for (uint i = 0; i < table.counts.bends; ++i) set.bends[table.bends.indices[i]].force = forces[i];
    if (std::ranges::any_of(springs, &SpringState::torn)) set.DropTornBends();

    set.pairs.Clear();
    for (const PairState& pair :
         memory.returnedPairs.Mapped().subspan(place.pairs.first, memory.returnedOutcomes.Mapped()[slot].pairCount))
        set.pairs.Push({{pair.a, pair.b}, pair.gap, pair.stretch});
    set.neighbors.Clear();
    for (const NeighborState& neighbor :
         memory.returnedNeighbors.Mapped().subspan(std::size_t{slot} * kMaxPartners, kMaxPartners)) {
        if (neighbor.body != kNone) set.neighbors.Push({neighbor.body, neighbor.acceleration});
    }
    std::ranges::sort(set.neighbors, {}, &Neighbor::body);
}

}  // namespace cairn::detail::vulkan
