#include "decomposition/surface_samples.h"

#include <cmath>

namespace cairn::detail {
namespace {

// Multiples of the reciprocal powers of the plastic number fill the unit square evenly.
std::array<float, 2> EvenPair(uint index) {
    const auto fraction = [&](double step) { return static_cast<float>(std::fmod(0.5 + step * (index + 1), 1.0)); };
    return {fraction(0.7548776662466927), fraction(0.5698402909980532)};
}

}  // namespace

std::vector<SurfaceSample> SampleSurface(std::span<const Triangle> triangles, uint count, EvenBy measure) {
    const auto weightOf = [&](const Triangle& t) {
        return measure == EvenBy::Area ? Length(t.Span()) : Length(t.b - t.a) + Length(t.c - t.b) + Length(t.a - t.c);
    };
    double total = 0;
    for (const Triangle& triangle : triangles) total += weightOf(triangle);
    std::vector<SurfaceSample> samples;
    double passed = 0;
    for (const Triangle& triangle : triangles) {
        passed += weightOf(triangle);
        for (auto index = static_cast<uint>(samples.size()); (index + 0.5) * total < passed * count; ++index) {
            const auto [u, v] = EvenPair(index);
            const auto& [a, b, c] = triangle;
            const Vec3 point = u + v < 1 ? a + (b - a) * u + (c - a) * v : a + (b - a) * (1 - u) + (c - a) * (1 - v);
            samples.push_back({point, UnitOf(triangle.Span())});
        }
    }
    return samples;
}

std::vector<Triangle> ListTriangles(const Triangles& mesh) {
    std::vector<Triangle> triangles;
    triangles.reserve(mesh.indices.size() / 3);
    for (std::size_t number = 0; number < mesh.indices.size() / 3; ++number) {
        const Triangle triangle = Triangle::At(mesh.vertices, mesh.indices, number);
        if (triangle.HasArea()) triangles.push_back(triangle);
    }
    return triangles;
}

// The square is folded onto an octahedron.
Vec3 SkewDirection(uint index) {
    const auto [u, v] = EvenPair(index);
    const float x = 2 * u - 1;
    const float y = 2 * v - 1;
    const float z = 1 - Abs(x) - Abs(y);
    return Normalized(z >= 0 ? Vec3(x, y, z) : Vec3((1 - Abs(y)) * Sign(x), (1 - Abs(x)) * Sign(y), z));
}

}  // namespace cairn::detail
