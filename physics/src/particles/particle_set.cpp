#include "particles/particle_set.h"

#include "geometry/aabb.h"
#include "math/affine.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace cairn::detail {
namespace {

// A chain of equal links, whose slope changes by the same amount from each to the next, as a hanging one's does.
class Arch {
public:
    // `reach` is the distance between its ends, in links.
    Arch(uint links, float reach) : m_Middle(0.5f * static_cast<float>(links - 1)) {
        constexpr int kHalvings = 40;
        constexpr float kSteepest = 1e4f;
        float low = 0;
        float high = reach < static_cast<float>(links) ? kSteepest : 0;
        for (int i = 0; i < kHalvings && high > 0; ++i) {
            m_Curvature = 0.5f * (low + high);
            double total = 0;
            for (uint link = 0; link < links; ++link) total += Direction(link, {1, 0, 0}, {0, 1, 0}).x;
            (total > reach ? low : high) = m_Curvature;
        }
    }

    [[nodiscard]] Vec3 Direction(uint link, const Vec3& along, const Vec3& down) const {
        return Normalized(along + down * (m_Curvature * (m_Middle - static_cast<float>(link))));
    }

private:
    float m_Middle;
    float m_Curvature = 0;
};

// The unit vector at right angles to `axis` that is nearest to `wish`, or any if there is no nearest.
Vec3 Across(const Vec3& axis, const Vec3& wish) {
    constexpr float kLeastSine = 1e-3f;
    const Vec3 across = Cross(Cross(axis, Normalized(wish)), axis);
    return Length(across) > kLeastSine ? Normalized(across) : Perpendicular(axis);
}

}  // namespace

void ParticleSet::PutToSleep() {
    awake = false;
    revised = true;
    bounds = EmptyBox();
    for (Particle& particle : particles) {
        particle.velocity = Vec3(0);
        particle.previous = particle.position;
        bounds = Union(bounds, {particle.position, particle.position});
    }
}

uint ParticleSet::AddParticle(const Vec3& position, float mass) {
    particles.Push({position, mass, Vec3(0), 1 / mass, Vec3(0), kNone, position, 0, position});
    rewired = true;
    return particles.Size() - 1;
}

uint ParticleSet::AddSpring(uint a, uint b, const ParticleSpring& law, float restLength) {
    springs.Push({{a, b}, restLength, law, 0, false});
    ++particles[a].bonds;
    ++particles[b].bonds;
    rewired = true;
    return springs.Size() - 1;
}

void ParticleSet::AddBend(const std::array<uint, 3>& row, float stiffness, float firstLength, float secondLength) {
    if (stiffness == 0) return;
    const float radiansPerMetre = 1 / firstLength + 1 / secondLength;
    bends.Push(
        {row, secondLength / (firstLength + secondLength), stiffness * radiansPerMetre * radiansPerMetre, Vec3(0)});
    for (const uint particle : row) ++particles[particle].bonds;
    rewired = true;
}

uint ParticleSet::AddRope(const ParticleRope& rope, const Vec3& gravity) {
    const Vec3 start = FromGlm(rope.start);
    const Vec3 chord = FromGlm(rope.end) - start;
    const float distance = Length(chord);
    const auto segments = static_cast<float>(rope.segments);
    const float segment = (rope.length > 0 ? rope.length : distance) / segments;
    const Vec3 along = distance > 0 ? chord / distance : Across({0, 1, 0}, {1, 0, 0});
    const Vec3 down = Across(along, gravity);
    const Arch arch(rope.segments, rope.length > distance ? distance / segment : segments);

    // The arch gives the sag, and how the particles are spread along the chord. The ends are then met exactly.
    std::vector<Vec3> path(rope.segments + 1, Vec3(0));
    for (uint i = 0; i < rope.segments; ++i) path[i + 1] = path[i] + arch.Direction(i, {1, 0, 0}, {0, 1, 0});
    const uint first = particles.Size();
    for (uint i = 0; i < rope.segments; ++i) {
        AddParticle(start + chord * (path[i].x / path.back().x) + down * (path[i].y * segment), rope.particleMass);
    }
    AddParticle(FromGlm(rope.end), rope.particleMass);

    for (uint i = first; i < first + rope.segments; ++i) {
        AddSpring(i, i + 1, rope.spring, segment);
        if (i > first) AddBend({i - 1, i, i + 1}, rope.bendStiffness, segment, segment);
    }
    return first;
}

uint ParticleSet::AddSheet(const ParticleSheet& sheet) {
    const Vec3 across = FromGlm(sheet.across) / static_cast<float>(sheet.columns - 1);
    const Vec3 along = FromGlm(sheet.along) / static_cast<float>(sheet.rows - 1);
    const uint first = particles.Size();
    for (uint row = 0; row < sheet.rows; ++row) {
        for (uint column = 0; column < sheet.columns; ++column) {
            AddParticle(FromGlm(sheet.corner) + across * static_cast<float>(column) + along * static_cast<float>(row),
                        sheet.particleMass);
        }
    }

    // `place` is the particle's in a line of `count`, whose indices are `stride` apart.
    const auto thread = [&](uint index, uint place, uint count, uint stride, float length) {
        if (place + 1 == count) return;
        AddSpring(index, index + stride, sheet.stretch, length);
        if (place > 0) AddBend({index - stride, index, index + stride}, sheet.bendStiffness, length, length);
    };
    // Each kind in turn, which lets the colouring find the fewest colours.
    const auto forEachParticle = [&](const auto& visit) {
        for (uint i = 0; i < sheet.rows * sheet.columns; ++i) visit(first + i, i % sheet.columns, i / sheet.columns);
    };
    forEachParticle(
        [&](uint index, uint column, uint /*row*/) { thread(index, column, sheet.columns, 1, Length(across)); });
    forEachParticle(
        [&](uint index, uint /*column*/, uint row) { thread(index, row, sheet.rows, sheet.columns, Length(along)); });
    forEachParticle([&](uint index, uint column, uint row) {
        if (sheet.shear.stiffness == 0 || column + 1 == sheet.columns || row + 1 == sheet.rows) return;
        AddSpring(index, index + sheet.columns + 1, sheet.shear, Length(along + across));
        AddSpring(index + 1, index + sheet.columns, sheet.shear, Length(along - across));
    });
    return first;
}

void ParticleSet::Place(uint particle, const Vec3& position) {
    particles[particle].position = particles[particle].previous = position;
    particles[particle].remainder = Vec3(0);
}

void ParticleSet::ShiftOrigin(const Vec3& newOrigin) {
    for (Particle& particle : particles) {
        // What rounding drops is found exactly (Knuth's two-sum), or stiff springs would feel the shift as a blow.
        const Vec3 shifted = particle.position - newOrigin;
        const Vec3 moved = shifted - particle.position;
        particle.remainder += (particle.position - (shifted - moved)) - (newOrigin + moved);
        particle.position = shifted;
        particle.previous -= newOrigin;
        particle.home -= newOrigin;
    }
    stamp = 0;
    bounds = {bounds.low - newOrigin, bounds.high - newOrigin};
}

void ParticleSet::Detach(uint particle) {
    const uint index = std::exchange(particles[particle].attachment, kNone);
    if (index == kNone) return;
    const Attachment last = attachments.Pop();
    if (index == attachments.Size()) return;
    attachments[index] = last;
    particles[last.particle].attachment = index;
}

void ParticleSet::DropTornBends() {
    rewired = revised = true;
    if (bends.IsEmpty()) return;
    const auto ends = [](uint a, uint b) { return std::pair(std::min(a, b), std::max(a, b)); };
    std::vector<std::pair<uint, uint>> tears;
    for (const Spring& spring : springs) {
        if (spring.torn) tears.push_back(ends(spring.particles[0], spring.particles[1]));
    }
    std::ranges::sort(tears);
    bends.RemoveIf([&](const Bend& bend) {
        const auto [a, middle, b] = bend.particles;
        return std::ranges::binary_search(tears, ends(a, middle)) || std::ranges::binary_search(tears, ends(middle, b));
    });
}

}  // namespace cairn::detail
