#include "geometry/hull_geometry.h"

#include "geometry/hull_builder.h"
#include "geometry/round_geometry.h"

#include <algorithm>
#include <bit>

namespace cairn::detail {
namespace {

constexpr std::size_t kMaxScannedVertices = 96;  // beyond this, a climb is quicker than a scan
constexpr float kLeastCoreDepth = 2e-5f;         // in metres; a margin leaves a core that is still a valid hull

float Radius(std::span<const Vec3> points, const Affine& map) {
    float squared = 0;
    for (const Vec3& point : points) squared = Max(squared, LengthSquared(Apply(map, point)));
    return Sqrt(squared);
}

// Along each axis, 0 is backward, 1 across and 2 forward.
std::size_t RoughDirection(const Vec3& direction) {
    const float across = 0.4f * Largest(Abs(direction));
    const auto digit = [&](float a) -> std::size_t { return (a >= -across ? 1 : 0) + (a > across ? 1 : 0); };
    return digit(direction.x) + 3 * digit(direction.y) + 9 * digit(direction.z);
}

// The places of the corners that keep most of a polygon's area, leaving room for one more.
std::vector<uint> ChooseCorners(std::span<const Vec3> vertices, std::span<const uint> loop) {
    const auto corner = [&](std::size_t place) { return vertices[loop[place % loop.size()]]; };
    const auto count = static_cast<uint>(loop.size());
    std::vector<uint> kept{0, count / 2, count};
    while (kept.size() < Face::kMaxCorners) {
        float largest = -1;
        uint best = 0;
        for (std::size_t side = 0; side + 1 < kept.size(); ++side) {
            const Vec3 start = corner(kept[side]);
            for (uint place = kept[side] + 1; place < kept[side + 1]; ++place) {
                const float area = LengthSquared(Cross(corner(place) - start, corner(kept[side + 1]) - start));
                if (area > largest) std::tie(largest, best) = std::pair(area, place);
            }
        }
        kept.insert(std::ranges::upper_bound(kept, best), best);
    }
    kept.pop_back();
    return kept;
}

}  // namespace

HullGeometry::HullGeometry(const Polyhedron& shape) : HullGeometry(shape, MassOf(shape)) {}

HullGeometry::HullGeometry(const Polyhedron& shape, const MassDistribution& mass)
    : ConvexGeometry({BoundsOf(shape.vertices), mass, LeastWidth(shape)},
                     Convex::Of(*this, mass.center, Radius(shape.vertices, {Diagonal(Vec3(1)), -mass.center}), false)),
      m_Vertices(shape.vertices) {
    m_Planes.reserve(shape.faces.size());
    for (const Polyhedron::Loop& face : shape.faces) {
        Plane plane{PlaneOf(shape, face).normal, -kFinite};
        for (const uint vertex : face) plane.offset = Max(plane.offset, Dot(plane.normal, m_Vertices[vertex]));
        m_Planes.push_back(plane);
        m_Corners.items.insert(m_Corners.items.end(), face.begin(), face.end());
        m_Corners.EndList();
        if (m_Vertices.size() <= Face::kMaxCorners) continue;
        if (face.size() > Face::kMaxCorners) {
            for (const uint place : ChooseCorners(m_Vertices, face)) m_KeptCorners.items.push_back(place);
        }
        m_KeptCorners.EndList();
    }
    LinkVertices(shape);
    PrepareSearch();
}

void HullGeometry::LinkVertices(const Polyhedron& shape) {
    const HalfEdges edges(shape);
    const auto all = edges.All();
    const bool climbs = m_Vertices.size() > kMaxScannedVertices;
    for (std::size_t i = 0; i < all.size(); ++i) {
        m_FacesAt.items.push_back(all[i].face);
        if (climbs) m_Neighbours.items.push_back(all[i].to);
        if (i + 1 == all.size() || all[i + 1].from != all[i].from) m_FacesAt.EndList();
    }
    if (climbs) m_Neighbours.starts = m_FacesAt.starts;
}

void HullGeometry::PrepareSearch() {
    if (m_Vertices.size() > kMaxScannedVertices) {
        for (const float z : {-1.0f, 0.0f, 1.0f}) {
            for (const float y : {-1.0f, 0.0f, 1.0f}) {
                for (const float x : {-1.0f, 0.0f, 1.0f}) m_Starts.push_back(Climb(0, {x, y, z}));
            }
        }
        return;
    }
    m_Blocks.resize((m_Vertices.size() + kBlockSize - 1) / kBlockSize);
    for (std::size_t i = 0; i < m_Blocks.size() * kBlockSize; ++i) {
        const Vec3& vertex = m_Vertices[std::min(i, m_Vertices.size() - 1)];
        Block& block = m_Blocks[i / kBlockSize];
        block.x[i % kBlockSize] = vertex.x;
        block.y[i % kBlockSize] = vertex.y;
        block.z[i % kBlockSize] = vertex.z;
    }
}

Polyhedron HullGeometry::Shape() const {
    Polyhedron shape{m_Vertices, {}};
    for (std::size_t i = 0; i < m_Planes.size(); ++i)
        shape.faces.emplace_back(m_Corners[i].begin(), m_Corners[i].end());
    return shape;
}

uint HullGeometry::Farthest(const Vec3& direction) const {
    return m_Blocks.empty() ? Climb(m_Starts[RoughDirection(direction)], direction) : Scan(direction);
}

uint HullGeometry::Scan(const Vec3& direction) const {
    static constexpr std::array<uint, kBlockSize> kBits{0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
                                                        0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
    float highest = -kFinite;
    uint best = 0;
    uint first = 0;
    for (const Block& block : m_Blocks) {
        std::array<float, kBlockSize> heights;
        for (uint i = 0; i < kBlockSize; ++i) heights[i] = Dot({block.x[i], block.y[i], block.z[i]}, direction);
        std::array<float, 4> tops;
        CAIRN_KEEP_LOOP
        for (uint i = 0; i < 4; ++i)
            tops[i] = Max(Max(heights[i], heights[i + 4]), Max(heights[i + 8], heights[i + 12]));
        const float top = Max(Max(tops[0], tops[1]), Max(tops[2], tops[3]));
        uint reached = 0;
        CAIRN_KEEP_LOOP
        for (uint i = 0; i < 4; ++i) {
            for (uint j = 0; j < kBlockSize; j += 4) reached |= kBits[i + j] & (heights[i + j] == top ? ~0u : 0u);
        }
        // Of equals the first is taken, so a repeat never is. With a NaN none may be reached.
        const uint winner = first + static_cast<uint>(std::countr_zero(reached | 1u << kBlockSize)) % kBlockSize;
        best = std::max(best, winner * static_cast<uint>(top > highest));
        highest = Max(top, highest);
        first += kBlockSize;
    }
    return best;
}

uint HullGeometry::Climb(uint from, const Vec3& direction) const {
    for (float highest = Dot(m_Vertices[from], direction);;) {
        uint best = from;
        for (const uint next : m_Neighbours[from]) {
            const float height = Dot(m_Vertices[next], direction);
            best = height > highest ? next : best;
            highest = Max(height, highest);
        }
        if (best == from) return from;
        from = best;
    }
}

void HullGeometry::FindFace(const Vec3& direction, Face& face) const {
    const uint vertex = Farthest(direction);
    const std::span<const uint> faces = m_FacesAt[vertex];
    float bestFacing = -kFinite;
    uint best = faces[0];
    for (const uint index : faces) {
        const float facing = Dot(m_Planes[index].normal, direction);
        best = facing > bestFacing ? index : best;
        bestFacing = Max(facing, bestFacing);
    }
    face.normal = m_Planes[best].normal;
    const std::span<const uint> corners = m_Corners[best];
    if (corners.size() > Face::kMaxCorners) return ThinFace(best, vertex, face);
    face.count = static_cast<int>(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) face.corners[i] = m_Vertices[corners[i]];
}

void HullGeometry::ThinFace(uint index, uint keptVertex, Face& face) const {
    const std::span<const uint> corners = m_Corners[index];
    const auto extra = static_cast<uint>(std::ranges::find(corners, keptVertex) - corners.begin());
    std::array<uint, Face::kMaxCorners> places;
    const auto end = std::ranges::set_union(m_KeptCorners[index], std::array{extra}, places.begin()).out;
    face.count = static_cast<int>(end - places.begin());
    std::transform(places.begin(), end, face.corners.begin(), [&](uint place) { return m_Vertices[corners[place]]; });
}

std::optional<SurfaceHit> HullGeometry::Raycast(const Ray& ray, float maxDistance) const {
    const Plane* entered = nullptr;
    float entry = 0;
    float exit = maxDistance;
    for (const Plane& plane : m_Planes) {
        const float height = plane.Height(ray.origin);
        const float approach = -Dot(plane.normal, ray.direction);
        if (height > 0) {
            if (approach <= 0) return std::nullopt;
            if (const float distance = height / approach; distance >= entry) {
                entry = distance;
                entered = &plane;
            }
        } else if (approach < 0) {
            exit = Min(height / approach, exit);
        }
    }
    if (!entered || entry > exit) return std::nullopt;
    return SurfaceHit{entry, entered->normal, {}};
}

std::optional<PartId> HullGeometry::Locate(const Vec3& point) const {
    const bool inside = std::ranges::all_of(m_Planes, [&](const Plane& plane) { return plane.Height(point) <= 0; });
    return inside ? std::optional(PartId{}) : std::nullopt;
}

float HullGeometry::Reach(const Affine& map) const { return Radius(m_Vertices, map); }

std::shared_ptr<const Geometry> WithMargin(std::shared_ptr<const HullGeometry> hull, float margin) {
    if (margin == 0) return hull;
    const Polyhedron shape = hull->Shape();
    const float depth = DepthOf(shape, hull->Mass().center);
    const float radius = Min(margin, kMarginPerDepth * depth - kLeastCoreDepth - 8 * SpreadOf(shape.vertices).rounding);
    if (radius <= 0) return hull;
    auto core = std::make_shared<HullGeometry>(Inset(shape, hull->Mass().center, radius));
    return std::make_shared<RoundedGeometry>(std::move(core), radius);
}

}  // namespace cairn::detail
