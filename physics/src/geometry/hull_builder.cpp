#include "geometry/hull_builder.h"

#include "api/limits.h"
#include "geometry/aabb.h"

#include <libqhull_r/libqhull_r.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>

namespace cairn::detail {
namespace {

using Loop = Polyhedron::Loop;

constexpr float kRounding = 2 * std::numeric_limits<float>::epsilon();  // of a coordinate, after a few operations
constexpr float kCoplanarPerLength = 4e-6f;     // above rounding, since one small facet sets the plane of a whole face
constexpr float kCoplanarPerThickness = 0.01f;  // but a thin plate keeps its two sides
constexpr float kKnifeEdgeCosine = -0.99f;      // between the normals of two faces that nearly lie on each other
constexpr int kMaxCleaningPasses = 6;           // two nearly always do
constexpr std::size_t kVerticesPerStray = 200;  // a large hull is not built again to drop fewer than this allows
constexpr std::size_t kSpareVertices = 256;

// One run of Qhull. It reports errors by its return value, and insists on a file for their text.
class Qhull {
public:
    Qhull() {
        if (!m_Messages) throw std::runtime_error(std::string("Qhull needs ") + kNullDevice + ", which will not open");
        qh_zero(m_State.get(), m_Messages);
    }
    ~Qhull() {
        int blocks = 0;
        int bytes = 0;
        qh_freeqhull(m_State.get(), 0);
        qh_memfreeshort(m_State.get(), &blocks, &bytes);
        std::fclose(m_Messages);
    }
    Qhull(const Qhull&) = delete;
    Qhull& operator=(const Qhull&) = delete;

    // The facets, by the points' own indices.
    std::vector<Loop> Run(std::span<const Vec3> points, std::string command) {
        const Aabb bounds = BoundsOf(points);
        const Vec3 middle = (bounds.low + bounds.high) * 0.5f;
        const double scale = 2.0 / Largest(bounds.high - bounds.low);
        m_Coordinates.reserve(3 * points.size());
        for (const Vec3& point : points) {
            for (int axis = 0; axis < 3; ++axis) m_Coordinates.push_back((double{point[axis]} - middle[axis]) * scale);
        }
        const int error = qh_new_qhull(m_State.get(), 3, static_cast<int>(points.size()), m_Coordinates.data(), 0,
                                       command.data(), nullptr, m_Messages);
        if (error != 0) throw std::invalid_argument("Qhull failed on the points, with code " + std::to_string(error));

        std::vector<Loop> facets;
        for (const facetT* facet = m_State->facet_list; facet && facet->next; facet = facet->next) {
            facets.push_back(EdgesOf(*facet).Chain());
            if (facets.back().size() < 3) throw std::invalid_argument("Qhull made a broken face of the points");
        }
        return facets;
    }

private:
#ifdef _WIN32
    static constexpr const char* kNullDevice = "NUL";
#else
    static constexpr const char* kNullDevice = "/dev/null";
#endif

    // Qhull's own way to order a facet's vertices may end the process when it is called from outside a run.
    [[nodiscard]] HalfEdges EdgesOf(const facetT& facet) const {
        std::vector<HalfEdge> edges;
        const auto add = [&](setT* vertices, int first, int second, bool clockwise) {
            const uint a = IndexOf(SETelemt_(vertices, first, vertexT));
            const uint b = IndexOf(SETelemt_(vertices, second, vertexT));
            edges.push_back({clockwise ? b : a, clockwise ? a : b, 0});
        };
        if (facet.simplicial) {
            for (int i = 0; i < 3; ++i) add(facet.vertices, i, (i + 1) % 3, facet.toporient);
        } else {
            for (int i = 0; const ridgeT* ridge = SETelemt_(facet.ridges, i, ridgeT); ++i) {
                add(ridge->vertices, 0, 1, ridge->top == &facet);
            }
        }
        return HalfEdges(std::move(edges));
    }

    [[nodiscard]] uint IndexOf(const vertexT* vertex) const {
        return static_cast<uint>((vertex->point - m_State->first_point) / 3);
    }

    std::unique_ptr<qhT> m_State = std::make_unique<qhT>();
    std::FILE* m_Messages = std::fopen(kNullDevice, "w");
    std::vector<double> m_Coordinates;
};

// Keeps the points that the faces use. The points' order decides every other order, so Qhull's cannot show.
Polyhedron Assemble(std::span<const Vec3> points, std::vector<Loop> faces) {
    std::vector<uint> numbers(points.size(), kNone);
    for (const Loop& face : faces) {
        for (const uint point : face) numbers[point] = 0;
    }
    Polyhedron shape{{}, std::move(faces)};
    for (std::size_t point = 0; point < points.size(); ++point) {
        if (numbers[point] == kNone) continue;
        numbers[point] = static_cast<uint>(shape.vertices.size());
        shape.vertices.push_back(points[point]);
    }
    for (Loop& face : shape.faces) {
        for (uint& corner : face) corner = numbers[corner];
    }
    std::ranges::sort(shape.faces);
    return shape;
}

// The facets of an exact hull, in groups that each lie within a tolerance of the plane of their largest.
class CoplanarGroups {
public:
    CoplanarGroups(Polyhedron shape, float tolerance)
        : m_Shape(std::move(shape)),
          m_Edges(m_Shape),
          m_Tolerance(tolerance),
          m_Planes(PlanesOf(m_Shape)),
          m_GroupOf(m_Shape.faces.size(), kNone) {
        std::vector<uint> order(m_Planes.size());
        std::iota(order.begin(), order.end(), 0u);
        std::ranges::sort(order, {}, [&](uint facet) { return std::pair(-m_Planes[facet].area, facet); });
        for (const uint seed : order) {
            if (m_GroupOf[seed] == kNone) Grow(seed);
        }
    }

    [[nodiscard]] std::size_t VertexCount() const { return m_Shape.vertices.size(); }

    // Where three groups meet. A knife edge keeps all its vertices, since there a small height is a long way sideways.
    [[nodiscard]] std::vector<Vec3> Corners() const {
        std::vector<Vec3> corners;
        const auto edges = m_Edges.All();
        for (auto edge = edges.begin(); edge != edges.end();) {
            const uint vertex = edge->from;
            const uint first = m_GroupOf[edge->face];
            uint second = first;
            bool third = false;
            for (; edge != edges.end() && edge->from == vertex; ++edge) {
                const uint group = m_GroupOf[edge->face];
                if (second == first) second = group;
                third = third || (group != first && group != second);
            }
            if (third || Dot(NormalOf(first), NormalOf(second)) < kKnifeEdgeCosine) {
                corners.push_back(m_Shape.vertices[vertex]);
            }
        }
        return corners;
    }

    // A group that is not one convex polygon stays as its facets.
    [[nodiscard]] Polyhedron Merged() const {
        std::vector<Loop> faces;
        for (uint group = 0; group < m_Groups.size(); ++group) {
            if (Loop outline = m_Groups[group].size() > 1 ? Outline(group) : Loop{}; IsConvex(outline, group)) {
                faces.push_back(std::move(outline));
            } else {
                for (const uint facet : m_Groups[group]) faces.push_back(m_Shape.faces[facet]);
            }
        }
        return Assemble(m_Shape.vertices, std::move(faces));
    }

private:
    void Grow(uint seed) {
        const FacePlane& plane = m_Planes[seed];
        const auto liesInPlane = [&](uint vertex) { return plane.Height(m_Shape.vertices[vertex]) >= -m_Tolerance; };
        std::vector<uint> members{seed};
        m_GroupOf[seed] = static_cast<uint>(m_Groups.size());
        for (std::size_t i = 0; i < members.size(); ++i) {
            ForEachEdge(m_Shape.faces[members[i]], [&](uint from, uint to) {
                const uint next = m_Edges.FaceOf(to, from);
                if (next == kNone || m_GroupOf[next] != kNone || Dot(m_Planes[next].normal, plane.normal) < 0) return;
                if (!std::ranges::all_of(m_Shape.faces[next], liesInPlane)) return;
                m_GroupOf[next] = m_GroupOf[seed];
                members.push_back(next);
            });
        }
        m_Groups.push_back(std::move(members));
    }

    [[nodiscard]] const Vec3& NormalOf(uint group) const { return m_Planes[m_Groups[group][0]].normal; }

    [[nodiscard]] Loop Outline(uint group) const {
        std::vector<HalfEdge> border;
        for (const uint facet : m_Groups[group]) {
            ForEachEdge(m_Shape.faces[facet], [&](uint from, uint to) {
                const uint across = m_Edges.FaceOf(to, from);
                if (across == kNone || m_GroupOf[across] != group) border.push_back({from, to, facet});
            });
        }
        return HalfEdges(std::move(border)).Chain();
    }

    [[nodiscard]] bool IsConvex(const Loop& outline, uint group) const {
        const auto corner = [&](std::size_t i) { return m_Shape.vertices[outline[i % outline.size()]]; };
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec3 chord = corner(i + 2) - corner(i);
            if (Dot(Cross(corner(i + 1) - corner(i), chord), NormalOf(group)) < -m_Tolerance * Length(chord))
                return false;
        }
        return outline.size() >= 3;
    }

    Polyhedron m_Shape;
    HalfEdges m_Edges;
    float m_Tolerance;
    std::vector<FacePlane> m_Planes;
    std::vector<uint> m_GroupOf;
    std::vector<std::vector<uint>> m_Groups;
};

}  // namespace

std::string_view Spread::Flatness() const {
    const float least = Max(4 * rounding, kLengthRange.low);
    if (extents.x < least) return "the points all lie in one place, to within 1e-5 m or rounding";
    if (extents.y < least) return "the points all lie on one line, to within 1e-5 m or rounding";
    if (extents.z < least) return "the points all lie in one plane, to within 1e-5 m or rounding";
    return {};
}

Spread SpreadOf(std::span<const Vec3> points) {
    const auto farthest = [&](const auto& measure) { return *std::ranges::max_element(points, {}, measure); };
    const auto unitOr = [](const Vec3& a, const Vec3& other) {
        return LengthSquared(a) > kTiny ? Normalized(a) : other;
    };
    const Vec3 start = farthest([&](const Vec3& p) { return LengthSquared(p - points[0]); });
    const Vec3 end = farthest([&](const Vec3& p) { return LengthSquared(p - start); });
    const Vec3 along = unitOr(end - start, {1, 0, 0});
    const Vec3 side = farthest([&](const Vec3& p) { return LengthSquared(Cross(along, p - start)); });
    const Vec3 normal =
        unitOr(Cross(along, unitOr(Cross(Cross(along, side - start), along), Vec3(0))), Perpendicular(along));

    const Mat3 axes{along, Cross(normal, along), normal};
    Aabb range{Vec3(0), Vec3(0)};
    float largest = 0;
    for (const Vec3& point : points) {
        const Vec3 local = MultiplyTransposed(axes, point - start);
        range = Union(range, {local, local});
        largest = Max(largest, Largest(Abs(point)));
    }
    return {{axes.x, axes.y, axes.z}, range.high - range.low, kRounding * largest};
}

Spread RequireVolume(std::span<const Vec3> points) {
    const Spread spread = SpreadOf(points);
    if (const std::string_view why = spread.Flatness(); !why.empty()) throw std::invalid_argument(std::string(why));
    return spread;
}

Polyhedron ExactHull(std::span<const Vec3> points, std::size_t maxVertices) {
    // Q9 always takes the farthest point next, and TA stops that many points after the first four.
    const std::string budget = maxVertices < points.size() ? " Q9 TA" + std::to_string(maxVertices - 4) : "";
    return Assemble(points, Qhull().Run(points, "qhull Pp" + budget));
}

Polyhedron BuildHull(std::span<const Vec3> points, std::size_t maxVertices) {
    const Spread spread = RequireVolume(points);
    const float tolerance = Min(kCoplanarPerLength * spread.extents.x + 2 * spread.rounding,
                                kCoplanarPerThickness * Smallest(spread.extents));
    // Spare points allow for those that turn out to lie on a face.
    const std::size_t firstBudget = maxVertices < points.size() ? 4 * maxVertices + kSpareVertices : kNoVertexBudget;
    CoplanarGroups groups(ExactHull(points, firstBudget), tolerance);
    for (int pass = 0; pass < kMaxCleaningPasses; ++pass) {
        const std::vector<Vec3> corners = groups.Corners();
        if (groups.VertexCount() - corners.size() <= corners.size() / kVerticesPerStray || corners.size() < 4) break;
        groups = CoplanarGroups(ExactHull(corners), tolerance);
    }
    Polyhedron shape = groups.Merged();
    if (shape.vertices.size() > maxVertices) return BuildHull(ExactHull(shape.vertices, maxVertices).vertices);
    // What is built can always be saved and loaded.
    if (const std::string_view fault = FindFault(shape); !fault.empty()) {
        throw std::invalid_argument("the points are too nearly flat for a hull: " + std::string(fault));
    }
    return shape;
}

// Qhull's W ignores a point that is so near a face. QJ joggles the rest, which spares it the slow merging of faces.
std::vector<Vec3> OutstandingPoints(std::span<const Vec3> points, float slack) {
    const float scaled = 2 * slack / Largest(SidesOf(BoundsOf(points)));
    RequireVolume(points);
    // Qhull reads numbers in the host's locale, where a point may be no decimal mark.
    return Assemble(points, Qhull().Run(points, fmt::format("qhull Pp QJ W{:.0f}e-12", scaled * 1e12))).vertices;
}

float DepthOf(const Polyhedron& shape, const Vec3& point) {
    float depth = kFinite;
    for (const FacePlane& plane : PlanesOf(shape)) depth = Min(depth, -plane.Height(point));
    return depth;
}

// The polar dual turns planes into points and back, so what the planes enclose follows from a hull.
Polyhedron Inset(const Polyhedron& shape, const Vec3& inside, float distance) {
    const auto poles = [](const Polyhedron& of, const Vec3& center, float inset) {
        std::vector<Vec3> points;
        for (const FacePlane& plane : PlanesOf(of)) {
            points.push_back(plane.normal / (-plane.Height(center) - inset));
        }
        return points;
    };
    std::vector<Vec3> corners = poles(ExactHull(poles(shape, inside, distance)), Vec3(0), 0);
    for (Vec3& corner : corners) corner += inside;
    return BuildHull(corners);
}

}  // namespace cairn::detail
