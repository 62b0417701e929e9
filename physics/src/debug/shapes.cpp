// Draws the outlines of colliders and of sets of particles.
#include <cairn/physics/debug_draw.h>

#include "api/simulation.h"
#include "colliders/collider_access.h"
#include "debug/pen.h"

#include <cairn/physics/compound_collider.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <unordered_map>
#include <vector>

namespace cairn {
namespace detail {
namespace {

constexpr int kQuarterSegments = 8;      // enough for a circle to look round
constexpr float kTilt = 1e-3f;           // radians; a direction this far off a flat side finds one end of it
constexpr float kLeastPerReach = 0.01f;  // a shorter line is only the gap that the lean leaves
constexpr float kFlatCosine = 0.99999f;  // triangles that are nearer to parallel are one face
constexpr int kPlaneCells = 10;          // of the grid that stands for a plane, to each side of its origin
constexpr float kCellPerSize = 4;

// The lines of one collider, in the space of its bodies.
class Outline {
public:
    Outline(const Collider& collider, float size) : m_Size(size) { Add(collider, IdentityMap()); }

    void Draw(const Pen& pen, const Affine& body) const {
        for (const auto& [from, to] : m_Lines) pen.Line(Apply(body, from), Apply(body, to));
    }

private:
    void Add(const Collider& collider, const Affine& parent) {
        const Affine place = Compose(parent, ColliderAccess::PlaceOf(collider));
        if (ColliderAccess::FamilyOf(collider) == ColliderFamily::Compound) {
            for (const CompoundChild& child : static_cast<const CompoundCollider&>(collider).GetChildren()) {
                Add(*child.collider,
                    Compose(place, ToAffine({FromGlm(child.position), Normalize(FromGlm(child.rotation))})));
            }
            return;
        }
        const std::size_t first = m_Lines.size();
        const std::shared_ptr<const Geometry> geometry = ColliderAccess::GeometryOf(collider);
        const Convex* convex = geometry->AsConvex();
        const ColliderType type = collider.GetType();
        if (type == ColliderType::Plane) {
            AddGrid();
        } else if (convex != nullptr && convex->Rolls() && type != ColliderType::Box &&
                   type != ColliderType::ConvexHull) {
            AddHoops(*convex);
        } else {
            AddEdges(*collider.GetMesh(), convex != nullptr);
        }
        for (auto& line : std::span(m_Lines).subspan(first)) line = {Apply(place, line[0]), Apply(place, line[1])};
    }

    void AddGrid() {
        const float cell = kCellPerSize * m_Size;
        const float half = cell * kPlaneCells;
        for (int i = -kPlaneCells; i <= kPlaneCells; ++i) {
            const float at = cell * static_cast<float>(i);
            m_Lines.push_back({Vec3(at, 0, -half), Vec3(at, 0, half)});
            m_Lines.push_back({Vec3(-half, 0, at), Vec3(half, 0, at)});
        }
    }

    // Its silhouettes from the front, the side and above. From above, a capsule or a cylinder has one at each end.
    void AddHoops(const Convex& convex) {
        const Vec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
        AddHoop(convex, x, y, Vec3(0));
        AddHoop(convex, z, y, Vec3(0));
        AddHoop(convex, x, z, y * kTilt);
        const float length = Length(convex.Support(x + y * kTilt) - convex.Support(x - y * kTilt));
        if (length > kLeastPerReach * (convex.reach + convex.radius)) AddHoop(convex, x, z, y * -kTilt);
    }

    // The farthest points as a direction turns from `u` through `v`. Nothing drawn feeds back into the step, so libm
    // will do.
    void AddHoop(const Convex& convex, Vec3 u, Vec3 v, const Vec3& lean) {
        constexpr float kStep = (std::numbers::pi_v<float> / 2 - 2 * kTilt) / kQuarterSegments;
        const auto pointAt = [&](float angle) {
            const Vec3 direction = u * std::cos(angle) + v * std::sin(angle) + lean;
            return convex.Support(direction) + Normalized(direction) * convex.radius;
        };
        Vec3 last = pointAt(-kTilt);
        for (int quarter = 0; quarter < 4; ++quarter) {
            for (int i = 0; i <= kQuarterSegments; ++i) {
                const Vec3 next = pointAt(kTilt + kStep * static_cast<float>(i));
                if (Length(next - last) < kLeastPerReach * (convex.reach + convex.radius)) continue;
                m_Lines.push_back({std::exchange(last, next), next});
            }
            u = std::exchange(v, -u);
        }
    }

    // Each edge once. With `wholeFaces`, those within a flat face are left out.
    void AddEdges(const TriangleMesh& mesh, bool wholeFaces) {
        using Point = std::array<float, 3>;
        struct Edge {
            std::array<Point, 2> ends;  // the lesser first
            Vec3 normal;
        };
        std::vector<Edge> edges;
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corner = [&](std::size_t i) { return FromGlm(mesh.vertices[mesh.indices[first + i % 3]]); };
            const Vec3 normal = UnitOf(Cross(corner(1) - corner(0), corner(2) - corner(0)));
            for (std::size_t i = 0; i < 3; ++i) {
                const Point from{corner(i).x, corner(i).y, corner(i).z};
                const Point to{corner(i + 1).x, corner(i + 1).y, corner(i + 1).z};
                edges.push_back({{std::min(from, to), std::max(from, to)}, normal});
            }
        }
        std::ranges::sort(edges, {}, &Edge::ends);
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const auto& [from, to] = edges[i].ends;
            if (i > 0 && edges[i - 1].ends == edges[i].ends) continue;
            const bool shared = i + 1 < edges.size() && edges[i + 1].ends == edges[i].ends;
            if (wholeFaces && shared && Dot(edges[i].normal, edges[i + 1].normal) > kFlatCosine) continue;
            m_Lines.push_back({Vec3(from[0], from[1], from[2]), Vec3(to[0], to[1], to[2])});
        }
    }

    float m_Size;
    std::vector<std::array<Vec3, 2>> m_Lines;
};

DebugColor ColorOf(const RigidBody& body) {
    if (body.IsSensor()) return DebugColor::Sensor;
    if (body.IsKinematic()) return DebugColor::Kinematic;
    return body.GetInverseMass() > 0 ? ColorOfSleep(!body.IsSleeping()) : DebugColor::Static;
}

void DrawParticles(const ParticleSet& set, float blend, const Pen& pen) {
    const auto at = [&](uint index) {
        const Particle& particle = set.particles[index];
        return particle.position + (particle.previous - particle.position) * (1 - blend);
    };
    for (const Spring& spring : set.springs) {
        if (!spring.torn) pen.Line(at(spring.particles[0]), at(spring.particles[1]));
    }
    for (uint index = 0; index < set.particles.Size(); ++index) {
        if (set.particles[index].bonds == 0) pen.Cross(at(index), set.settings.radius);
    }
}

}  // namespace
}  // namespace detail

void DebugDraw::DrawShapes(const PhysicsSystem& physics) const {
    const detail::Simulation& simulation = *physics.m_Simulation;
    const detail::Bodies& bodies = simulation.world.bodies;
    std::unordered_map<const Collider*, detail::Outline> outlines;
    for (std::uint32_t slot = 0; slot < bodies.SlotCount(); ++slot) {
        if (!HasShape(bodies.surfaces[slot])) continue;
        const RigidBody& body = *simulation.HandleOf(slot);
        const Collider* collider = bodies.forms[slot].collider;
        const detail::Pose pose{detail::FromGlm(body.GetInterpolatedPosition()),
                                detail::FromGlm(body.GetInterpolatedRotation())};
        const detail::Outline& outline = outlines.try_emplace(collider, *collider, m_Size).first->second;
        outline.Draw({m_Callback, detail::ColorOf(body)}, ToAffine(pose));
    }
    for (const detail::ParticleSet& set : simulation.world.particleSets) {
        detail::DrawParticles(set, simulation.clock.Blend(), {m_Callback, detail::ColorOfSleep(set.awake)});
    }
}

}  // namespace cairn
