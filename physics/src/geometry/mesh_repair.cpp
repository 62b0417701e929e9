#include "geometry/mesh_repair.h"

#include "geometry/bvh.h"
#include "geometry/triangle.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace cairn::detail {
namespace {

constexpr float kWeldPerSize = 1e-4f;     // of a typical triangle: more than exporters lose, less than artists model
constexpr float kLeastTolerance = 1e-9f;  // m; it keeps the welding grid's coordinates within 64 bits

using Corners = std::span<uint, 3>;

std::size_t CountOf(const Triangles& mesh) { return mesh.indices.size() / 3; }
Corners CornersOf(Triangles& mesh, std::size_t number) { return Corners(&mesh.indices[3 * number], 3); }
Triangle TriangleOf(const Triangles& mesh, std::size_t n) { return Triangle::At(mesh.vertices, mesh.indices, n); }
bool IsDropped(const Triangles& mesh, std::size_t n) { return mesh.indices[3 * n] == mesh.indices[3 * n + 1]; }
void Drop(Triangles& mesh, std::size_t number) { std::ranges::fill(CornersOf(mesh, number), 0); }
void Flip(Triangles& mesh, std::size_t n) { std::swap(mesh.indices[3 * n + 1], mesh.indices[3 * n + 2]); }

// It follows the median triangle, so that a huge floor does not wipe out the details that stand on it.
float WeldTolerance(std::span<const Vec3> vertices, std::span<const uint> indices) {
    std::vector<float> tolerances;
    for (std::size_t number = 0; number < indices.size() / 3; ++number) {
        const Triangle triangle = Triangle::At(vertices, indices, number);
        if (triangle.HasArea()) {
            tolerances.push_back(Max(kWeldPerSize * Sqrt(Length(triangle.Span())), triangle.Rounding()));
        }
    }
    if (tolerances.empty()) return kLeastTolerance;
    const auto median = tolerances.begin() + std::ssize(tolerances) / 2;
    std::ranges::nth_element(tolerances, median);
    return Max(*median, kLeastTolerance);
}

// A set of points, no two of which are within the tolerance, hashed by their cells in a grid.
class WeldedPoints {
public:
    WeldedPoints(float tolerance, std::size_t capacity)
        : m_Tolerance(tolerance), m_Buckets(std::bit_ceil(2 * capacity), kNone) {}

    // The first point that is near this one, which is added if there is none.
    uint Find(const Vec3& point) {
        const Cell low = CellOf(point, -m_Tolerance);
        const Cell high = CellOf(point, m_Tolerance);
        uint first = kNone;
        for (std::int64_t x = low[0]; x <= high[0]; ++x) {
            for (std::int64_t y = low[1]; y <= high[1]; ++y) {
                for (std::int64_t z = low[2]; z <= high[2]; ++z) first = std::min(first, FindIn({x, y, z}, point));
            }
        }
        if (first != kNone) return first;
        const auto added = static_cast<uint>(m_Points.size());
        m_Points.push_back(point);
        m_Next.push_back(std::exchange(Bucket(CellOf(point, 0)), added));
        return added;
    }

    std::vector<Vec3> Take() {
        m_Points.shrink_to_fit();
        return std::move(m_Points);
    }

private:
    using Cell = std::array<std::int64_t, 3>;

    static constexpr double kCellWidth = 32;  // in tolerances; most points are then near no other cell

    // Cells are centred on 0, where many vertices lie.
    [[nodiscard]] Cell CellOf(const Vec3& point, double shift) const {
        const auto index = [&](float x) { return std::llround((x + shift) / (kCellWidth * m_Tolerance)); };
        return {index(point.x), index(point.y), index(point.z)};
    }

    uint& Bucket(const Cell& cell) {
        std::uint64_t hash = 0;
        for (const std::int64_t index : cell) hash = (hash + static_cast<std::uint64_t>(index)) * 0x9E3779B97F4A7C15U;
        return m_Buckets[(hash >> 32U) & (m_Buckets.size() - 1)];
    }

    uint FindIn(const Cell& cell, const Vec3& point) {
        uint first = kNone;
        for (uint other = Bucket(cell); other != kNone; other = m_Next[other]) {
            if (Largest(Abs(m_Points[other] - point)) < m_Tolerance) first = other;  // a chain runs from late to early
        }
        return first;
    }

    float m_Tolerance;
    std::vector<uint> m_Buckets;
    std::vector<uint> m_Next;
    std::vector<Vec3> m_Points;
};

Triangles Weld(std::span<const Vec3> vertices, std::span<const uint> indices, float tolerance) {
    WeldedPoints points(tolerance, vertices.size());
    std::vector<uint> welded(vertices.size(), kNone);
    Triangles mesh;
    mesh.indices.reserve(indices.size());
    for (const uint index : indices) {
        if (welded[index] == kNone) welded[index] = points.Find(vertices[index]);
        mesh.indices.push_back(welded[index]);
    }
    mesh.vertices = points.Take();
    return mesh;
}

// Keeps the first of the triangles that share three corners and a winding. Returns those that are the back of an
// earlier one: of a two-sided sheet, or of a wall between two solids.
std::vector<uint> DropRepeats(Triangles& mesh) {
    struct Key {
        std::array<uint, 3> sorted;
        uint number;
        bool reversed;
    };
    std::vector<Key> keys;
    keys.reserve(CountOf(mesh));
    for (uint number = 0; number < CountOf(mesh); ++number) {
        if (IsDropped(mesh, number)) continue;
        std::array<uint, 3> corners{};
        std::ranges::rotate_copy(CornersOf(mesh, number), std::ranges::min_element(CornersOf(mesh, number)),
                                 corners.begin());
        const bool reversed = corners[1] > corners[2];
        if (reversed) std::swap(corners[1], corners[2]);
        keys.push_back({corners, number, reversed});
    }
    std::ranges::sort(keys, {}, [](const Key& k) { return std::tie(k.sorted[0], k.sorted[1], k.sorted[2], k.number); });

    std::vector<uint> backs;
    bool hasBack = false;
    for (std::size_t first = 0, i = 1; i < keys.size(); ++i) {
        if (keys[i].sorted != keys[first].sorted) {
            first = i;
            hasBack = false;
        } else if (keys[i].reversed != keys[first].reversed && !hasBack) {
            backs.push_back(keys[i].number);
            hasBack = true;
        } else {
            Drop(mesh, keys[i].number);
        }
    }
    return backs;
}

// A side of a triangle, named by its lower vertex and then its higher.
struct Side {
    uint low, high;
    uint triangle;
    int way;  // 1 if the triangle goes from low to high, and otherwise -1
};

// Calls visit(sides) for each edge, with the sides that lie on it.
template <class Visit>
void ForEachEdge(const Triangles& mesh, const Visit& visit) {
    std::vector<Side> sides;
    sides.reserve(mesh.indices.size());
    for (uint i = 0; i < mesh.indices.size(); ++i) {
        const uint from = mesh.indices[i];
        const uint to = mesh.indices[i % 3 == 2 ? i - 2 : i + 1];
        if (from != to) sides.push_back({std::min(from, to), std::max(from, to), i / 3, from < to ? 1 : -1});
    }
    const auto edgeOf = [](const Side& side) { return std::uint64_t{side.low} << 32U | side.high; };
    std::ranges::sort(sides, {}, [&](const Side& side) { return std::pair(edgeOf(side), side.triangle); });
    for (auto first = sides.begin(); first != sides.end();) {
        const auto end = std::find_if(first, sides.end(), [&](const Side& s) { return edgeOf(s) != edgeOf(*first); });
        visit(std::span<const Side>(first, end));
        first = end;
    }
}

// Union-find, in which each member also knows whether it is turned against its root, which is its lowest member.
class Groups {
public:
    struct Link {
        uint root;
        bool turned;
    };

    explicit Groups(std::size_t count) {
        m_Links.reserve(count);
        for (uint member = 0; member < count; ++member) m_Links.push_back({member, false});
    }

    Link Find(uint member) {
        bool turned = false;
        while (m_Links[member].root != member) {
            Link& link = m_Links[member];
            link = {m_Links[link.root].root, link.turned != m_Links[link.root].turned};
            turned = turned != link.turned;
            member = link.root;
        }
        return {member, turned};
    }

    void Join(uint a, uint b, bool turned = false) {
        const auto [rootA, turnedA] = Find(a);
        const auto [rootB, turnedB] = Find(b);
        if (rootA != rootB) m_Links[std::max(rootA, rootB)] = {std::min(rootA, rootB), turned != (turnedA != turnedB)};
    }

private:
    std::vector<Link> m_Links;
};

// Whether every rim of the surface is a mere crack, as a T-junction leaves: a loop that encloses no area.
bool IsSealed(const Triangles& mesh, float tolerance) {
    std::vector<Side> rims;
    Groups loops(mesh.vertices.size());
    ForEachEdge(mesh, [&](std::span<const Side> sides) {
        Side rim{sides[0].low, sides[0].high, kNone, 0};
        for (const Side& side : sides) rim.way += side.way;
        if (rim.way == 0) return;
        rims.push_back(rim);
        loops.Join(rim.low, rim.high);
    });
    struct Opening {
        Vec3 span{0};
        float perimeter = 0;
    };
    std::vector<Opening> openings(mesh.vertices.size());
    for (const Side& rim : rims) {
        const uint root = loops.Find(rim.low).root;
        const Triangle fan{mesh.vertices[root], mesh.vertices[rim.low], mesh.vertices[rim.high]};
        openings[root].span += fan.Span() * static_cast<float>(rim.way);
        openings[root].perimeter += Length(fan.c - fan.b);
    }
    return std::ranges::all_of(openings, [&](const Opening& o) { return Length(o.span) <= tolerance * o.perimeter; });
}

// Turns triangles so that each agrees with its neighbours, and as few as will do. Returns whether any was turned.
bool MakeWindingAgree(Triangles& mesh) {
    Groups patches(CountOf(mesh));
    ForEachEdge(mesh, [&](std::span<const Side> sides) {
        if (sides.size() == 2) patches.Join(sides[0].triangle, sides[1].triangle, sides[0].way == sides[1].way);
    });
    std::vector<int> votes(CountOf(mesh));
    for (uint number = 0; number < CountOf(mesh); ++number) {
        const auto [root, turned] = patches.Find(number);
        votes[root] += turned ? 1 : -1;
    }
    bool changed = false;
    for (uint number = 0; number < CountOf(mesh); ++number) {
        const auto [root, turned] = patches.Find(number);
        if (turned == (votes[root] > 0)) continue;
        Flip(mesh, number);
        changed = true;
    }
    return changed;
}

// A connected part of a sealed surface.
struct Shell {
    Vec3 anchor;
    Aabb bounds = EmptyBox();
    double volume = 0;
    double area = 0;
    bool insideOut = false;
};

// Also gives each vertex the number of its shell.
std::vector<Shell> FindShells(const Triangles& mesh, std::vector<uint>& shellOf) {
    Groups groups(mesh.vertices.size());
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) groups.Join(mesh.indices[i], mesh.indices[i - i % 3]);
    std::vector<Shell> shells;
    for (uint vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        const uint root = groups.Find(vertex).root;
        shellOf.push_back(root == vertex ? static_cast<uint>(shells.size()) : shellOf[root]);
        if (root == vertex) shells.push_back({.anchor = mesh.vertices[vertex]});
    }
    for (std::size_t number = 0; number < CountOf(mesh); ++number) {
        if (IsDropped(mesh, number)) continue;
        const Triangle triangle = TriangleOf(mesh, number);
        Shell& shell = shells[shellOf[mesh.indices[3 * number]]];
        shell.bounds = Union(shell.bounds, triangle.Bounds());
        shell.volume += Dot(triangle.a - shell.anchor, triangle.Span()) / 6;
        shell.area += Length(triangle.Span()) / 2;
    }
    return shells;
}

// Turns the shells of a sealed surface to face out, except for cavities: those that lie within the bounds of a greater
// shell and are wound against it. Changes nothing, and returns false, if the surface holds no volume.
bool FaceOutward(Triangles& mesh, float tolerance) {
    std::vector<uint> shellOf;
    std::vector<Shell> shells = FindShells(mesh, shellOf);
    std::vector<Bvh::Entry> entries;
    entries.reserve(shells.size());
    for (uint i = 0; i < shells.size(); ++i) entries.push_back({shells[i].bounds, i});
    const Bvh tree(std::move(entries));

    double volume = 0;
    double area = 0;
    Array<uint> near;
    for (Shell& shell : shells) {
        near.Clear();
        tree.FindOverlaps(shell.bounds, near);
        std::ranges::sort(near);
        double outermost = shell.volume;
        for (const uint other : near) {
            if (std::abs(shells[other].volume) > std::abs(outermost) && Contains(shells[other].bounds, shell.bounds)) {
                outermost = shells[other].volume;
            }
        }
        shell.insideOut = outermost < 0;
        volume += shell.insideOut ? -shell.volume : shell.volume;
        area += shell.area;
    }
    if (!(volume > area * tolerance / 2)) return false;
    for (std::size_t number = 0; number < CountOf(mesh); ++number) {
        if (shells[shellOf[mesh.indices[3 * number]]].insideOut) Flip(mesh, number);
    }
    return true;
}

}  // namespace

RepairedMesh Repair(std::span<const Vec3> vertices, std::span<const uint> indices) {
    const float tolerance = WeldTolerance(vertices, indices);
    Triangles mesh = Weld(vertices, indices, tolerance);
    for (std::size_t number = 0; number < CountOf(mesh); ++number) {
        if (!TriangleOf(mesh, number).HasArea()) Drop(mesh, number);
    }
    const std::vector<uint> backs = DropRepeats(mesh);
    const auto close = [&] { return IsSealed(mesh, tolerance) && FaceOutward(mesh, tolerance); };
    if (close()) return {std::move(mesh), true, SolidMass(vertices, indices).volume <= 0};

    // It may yet be a closed surface that has two sides, or some triangles the wrong way round.
    for (const uint back : backs) Drop(mesh, back);
    const bool changed = MakeWindingAgree(mesh) || !backs.empty();
    const bool closed = changed && close();
    return {std::move(mesh), closed, closed};
}

}  // namespace cairn::detail
