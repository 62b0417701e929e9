#include "particles/pair_search.h"

#include "geometry/aabb.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cairn::detail {
namespace {

constexpr uint kParticlesPerChunk = 256;

// Far particles share the outermost cells, and so does one that is not a number.
uint CellOf(float cells) {
    return static_cast<uint>(static_cast<int>(std::floor(Min(Max(cells, -kMostCells), kMostCells))));
}

// Neighbours in a rope or a sheet that were made overlapping are meant to.
bool AreExempt(const Particle& a, const Particle& b, float diameter) {
    if (a.IsPinned() && b.IsPinned()) return true;
    return a.bonds > 0 && b.bonds > 0 && LengthSquared(a.home - b.home) < diameter * diameter;
}

}  // namespace

bool PairSearch::IsStale(const ParticleSet& set, const ParticleMotion& motion, float h) const {
    Aabb spread = EmptyBox();
    for (uint i = 0; i < m_Shifts.Size(); ++i) {
        const Vec3 moved = motion.shifts[i].xyz + motion.velocities[i].xyz * h - m_Shifts[i];
        spread = Union(spread, {moved, moved});
    }
    return Length(SidesOf(spread)) > kSkinPerRadius * set.settings.radius;
}

void PairSearch::Search(ParticleSet& set, const ParticleMotion& motion, ThreadPool* threads) {
    FillGrid(set, motion);
    const uint count = set.particles.Size();
    const uint chunks = ChunkCount(count, kParticlesPerChunk);
    if (m_Found.size() < chunks) m_Found.resize(chunks);
    ShareOut(threads, 0, chunks, 1, [&](uint begin, uint end) {
        for (uint chunk = begin; chunk < end; ++chunk) {
            m_Found[chunk].Clear();
            for (uint i = chunk * kParticlesPerChunk; i < std::min(count, (chunk + 1) * kParticlesPerChunk); ++i) {
                FindPairsOf(set, i, m_Found[chunk]);
            }
        }
    });
    std::swap(set.pairs, m_OldPairs);
    set.pairs.Clear();
    const ParticlePair* old = m_OldPairs.begin();
    for (uint chunk = 0; chunk < chunks; ++chunk) {
        for (const ParticlePair& pair : m_Found[chunk]) {
            while (old != m_OldPairs.end() && old->particles < pair.particles) ++old;
            set.pairs.Push(old != m_OldPairs.end() && old->particles == pair.particles ? *old : pair);
        }
    }
}

uint PairSearch::HashOf(const Vec3& place) const {
    const Vec3 cells = place * (1 / m_Reach);
    return CellOf(cells.x) + CellOf(cells.y) * kCellStrideY + CellOf(cells.z) * kCellStrideZ;
}

// A counting sort by bucket.
void PairSearch::FillGrid(const ParticleSet& set, const ParticleMotion& motion) {
    const uint count = set.particles.Size();
    m_Reach = (2 + kSkinPerRadius) * set.settings.radius;
    m_Mask = std::bit_ceil(kBucketsPerParticle * count) - 1;
    m_Shifts.Resize(count);
    m_Places.Resize(count);
    m_Entries.Resize(count);
    m_Starts.Assign(m_Mask + 2, 0);
    for (uint i = 0; i < count; ++i) {
        m_Shifts[i] = motion.shifts[i].xyz;
        m_Places[i] = set.particles[i].position - set.particles[0].position + m_Shifts[i];
        ++m_Starts[HashOf(m_Places[i]) & m_Mask];
    }
    for (uint bucket = 0; bucket <= m_Mask; ++bucket) m_Starts[bucket + 1] += m_Starts[bucket];
    for (uint i = 0; i < count; ++i) m_Entries[--m_Starts[HashOf(m_Places[i]) & m_Mask]] = {m_Places[i], i};
}

void PairSearch::FindPairsOf(const ParticleSet& set, uint particle, Array<ParticlePair>& pairs) const {
    const Vec3 place = m_Places[particle];
    const uint first = pairs.Size();
    const auto visit = [&](uint firstBucket, uint endBucket) {
        for (uint i = m_Starts[firstBucket]; i < m_Starts[endBucket]; ++i) {
            const Entry& other = m_Entries[i];
            if (other.particle <= particle || !(LengthSquared(other.place - place) < m_Reach * m_Reach)) continue;
            if (AreExempt(set.particles[particle], set.particles[other.particle], 2 * set.settings.radius)) continue;
            pairs.Push({{particle, other.particle}, 0, Vec3(0)});
        }
    };
    const uint corner = HashOf(place) - 1 - kCellStrideY - kCellStrideZ;
    for (uint row = 0; row < 9; ++row) {
        const uint begin = (corner + row % 3 * kCellStrideY + row / 3 * kCellStrideZ) & m_Mask;
        visit(begin, std::min(begin + 3, m_Mask + 1));
        if (begin + 2 > m_Mask) visit(0, begin + 2 - m_Mask);
    }

    // Two rows may share a bucket.
    const std::span<ParticlePair> found = pairs.Slice(first, pairs.Size() - first);
    const auto second = [](const ParticlePair& pair) { return pair.particles[1]; };
    std::ranges::sort(found, {}, second);
    pairs.Resize(pairs.Size() - static_cast<uint>(std::ranges::unique(found, {}, second).size()));
}

}  // namespace cairn::detail
