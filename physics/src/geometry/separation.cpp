// Pieces that are apart are measured by GJK (Gilbert, Johnson and Keerthi, 1988). Pieces that overlap are first lifted
// apart along the best axis so far; GJK then gives a better axis, and so on until it holds still. So a resting contact
// costs what a separated one does, and no shape needs to be shrunk by a margin.
#include "geometry/separation.h"

#include "geometry/simplex.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr float kStandoff = 2e-3f;   // of the smaller reach: how far apart a lift leaves the cores
constexpr float kTolerance = 2e-6f;  // of the smaller reach: how well a distance is known
constexpr float kRounding = 2e-7f;   // of the larger reach: what its floats can resolve
constexpr int kMaxIterations = 40;   // of GJK; only curved shapes come near it
constexpr int kMaxLifts = 12;
constexpr int kMaxCastIterations = 48;

// Works on the cores alone; radii are added at the end.
class Search {
public:
    Search(const Convex& a, const Convex& b, const Vec3& axis, float range)
        : m_A(a),
          m_B(b),
          m_Range(range + a.radius + b.radius),
          m_Tolerance(kTolerance * Min(a.reach, b.reach) + kRounding * Max(a.reach, b.reach)),
          m_Standoff(kStandoff * Min(a.reach, b.reach) + 50 * m_Tolerance),
          m_Axis(axis),
          m_Witness(a.Support(axis)) {
        const precise::Vec3 corner = precise::Widened(b.Support(-axis)) - precise::Widened(m_Witness);
        m_Simplex.Add(corner, m_Witness);
        m_Gap = Dot(corner, precise::Widened(axis));
    }

    [[nodiscard]] bool IsOutOfRange() const { return !(m_Gap <= m_Range); }
    [[nodiscard]] bool CoresAreApart() const { return m_Gap > 0; }
    [[nodiscard]] float Distance() const { return static_cast<float>(m_Gap) - m_A.radius - m_B.radius; }
    [[nodiscard]] Separation Result() const { return {m_Axis, Distance(), m_Witness + m_Axis * m_A.radius}; }

    // Turns the axis to the nearest one along which the gap is greatest. If the cores are apart there is only one.
    void Descend() {
        for (int lifts = 0; lifts < kMaxLifts && !IsOutOfRange(); ++lifts) {
            const double before = m_Gap;
            const double height = precise::Max(m_Standoff - m_Gap, 0);
            const precise::Vec3 lift = precise::Widened(m_Axis) * height;
            m_Simplex.Translate(lift - std::exchange(m_Lift, lift));
            Approach();
            if (height == 0 || m_Gap < before + m_Tolerance) return;
        }
    }

    // GJK, on the second core moved by the lift. It stops at once if they overlap.
    void Approach() {
        double upper = 1e300;
        for (int iteration = 0; iteration < kMaxIterations && !IsOutOfRange(); ++iteration) {
            const precise::Vec3 nearest = m_Simplex.Reduce();
            const double distance = std::sqrt(Dot(nearest, nearest));
            if (!(distance > 1e-3 * m_Tolerance)) return;
            m_Witness = m_Simplex.Witness();
            const double lower = m_Gap + Dot(m_Lift, precise::Widened(m_Axis));
            if (distance - lower < m_Tolerance || distance >= std::exchange(upper, distance)) return;

            const precise::Vec3 direction = nearest * (1 / distance);
            const Vec3 axis = precise::Narrowed(direction);
            const Vec3 onA = m_A.Support(axis);
            const precise::Vec3 corner = precise::Widened(m_B.Support(-axis)) - precise::Widened(onA);
            const double gap = Dot(corner, direction);
            const double liftedGap = gap + Dot(m_Lift, direction);
            if (liftedGap > lower) {
                m_Gap = gap;
                m_Axis = axis;
            }
            if (distance - liftedGap < m_Tolerance) return;
            if (iteration + 1 < kMaxIterations) m_Simplex.Add(corner + m_Lift, onA);
        }
    }

private:
    const Convex& m_A;
    const Convex& m_B;
    double m_Range, m_Tolerance, m_Standoff;
    precise::Simplex m_Simplex;
    precise::Vec3 m_Lift{0};
    Vec3 m_Axis;
    double m_Gap;  // between the cores, along the axis
    Vec3 m_Witness;
};

// Overlap has several ways out. This descends from the hint, the axes of either piece and the diagonals, the most
// promising first.
Separation FindShallowest(const Convex& a, const Convex& b, const SeparationSearch& options) {
    struct Seed {
        Vec3 axis;
        float gap;
    };
    std::array<Seed, 22> seeds;  // written before it is read
    std::size_t count = 0;
    const auto add = [&](const Vec3& direction) {
        const Vec3 axis = Normalized(direction);
        if (LengthSquared(axis) > 0.5f) seeds[count++] = {axis, GapAlong(a, b, axis)};
    };
    add(options.hint);
    add(b.center - a.center);
    for (const Convex* piece : {&a, &b}) {
        const bool flat = piece->kind == Convex::Kind::Triangle;
        const Mat3 axes = flat ? Mat3{piece->front, Vec3(0), Vec3(0)} : piece->place.linear;
        for (const Vec3& axis : {axes.x, axes.y, axes.z, -axes.x, -axes.y, -axes.z}) add(axis);
    }
    for (const Vec3& diagonal : {Vec3(1, 1, 1), Vec3(-1, 1, 1), Vec3(1, -1, 1), Vec3(1, 1, -1)}) {
        add(diagonal);
        add(-diagonal);
    }

    Separation best{options.hint, -kFinite, a.center};
    while (count > 0 && best.distance < -options.trustedDepth) {
        Seed& seed = *std::ranges::max_element(std::span(seeds).first(count), {}, &Seed::gap);
        Search search(a, b, seed.axis, kFinite);
        search.Descend();
        if (!(search.Distance() <= best.distance + kTolerance * Min(a.reach, b.reach))) best = search.Result();
        seed = seeds[--count];
    }
    return best;
}

}  // namespace

Separation FindSeparation(const Convex& a, const Convex& b, const SeparationSearch& options) {
    Search search(a, b, options.hint, options.range);
    const auto isTrusted = [&] { return search.CoresAreApart() || search.Distance() > -options.trustedDepth; };
    if (!isTrusted()) {
        search.Approach();
        if (!isTrusted() && !search.IsOutOfRange()) return FindShallowest(a, b, options);
    }
    search.Descend();
    return search.Result();
}

// Newton's method on the distance, which is convex in time, so no step goes past the hit.
std::optional<ConvexHit> CastConvex(const Convex& moving, const Vec3& velocity, float maxTime, const Convex& target) {
    const float tolerance = 5 * kTolerance * Min(Max(moving.reach, 0.1f * target.reach), target.reach) +
                            4 * kRounding * Max(moving.reach, target.reach);
    Vec3 hint = Normalized(moving.center - target.center);
    if (!(LengthSquared(hint) > 0.5f)) hint = Vec3(0, 1, 0);
    float time = 0;
    for (int iteration = 0;; ++iteration) {
        Convex moved = moving;
        moved.Translate(velocity * time);
        const Separation found = FindSeparation(target, moved, {.hint = hint, .trustedDepth = time > 0 ? kFinite : 0});
        if (time == 0 && found.distance < 0) return ConvexHit{0, found.point, found.normal, true};
        const float closing = -Dot(velocity, found.normal);
        if (found.distance <= tolerance && (time > 0 || closing > 0)) {
            return ConvexHit{time, found.point, found.normal, false};
        }
        const float next = time + found.distance / closing;
        if (!(closing > 0 && next <= maxTime)) return std::nullopt;
        if (next == time || iteration == kMaxCastIterations) return ConvexHit{time, found.point, found.normal, false};
        time = next;
        hint = found.normal;
    }
}

}  // namespace cairn::detail
