#pragma once

#include "math/affine.h"

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <variant>

namespace cairn::detail {

// The part of a convex shape that would lie against a plane: a point, an edge or a flat convex polygon.
struct Face {
    static constexpr int kMaxCorners = 32;

    std::array<Vec3, kMaxCorners> corners;  // in order, either way round
    int count;
    Vec3 normal;  // an outward unit vector; for a polygon only

    [[nodiscard]] std::span<Vec3> Corners() { return std::span(corners).first(static_cast<std::size_t>(count)); }
    [[nodiscard]] std::span<const Vec3> Corners() const {
        return std::span(corners).first(static_cast<std::size_t>(count));
    }
};

// A circle, or a ball, whose centre is on the Y axis.
struct Ring {
    float y, radius;
};

// The hull of two of them.
struct RingPair {
    Ring bottom, top;
    bool balls;
};

class HullGeometry;

// A convex shape that is known by its support function. Directions may have any length but 0.
class ConvexCore {
public:
    // The farthest point along the direction.
    [[nodiscard]] virtual Vec3 Support(const Vec3& direction) const = 0;
    // Of the faces that hold that point, the one that looks most nearly along the direction.
    virtual void FindFace(const Vec3& direction, Face& face) const = 0;
    // Itself or its likeness, in a form that a shader knows.
    [[nodiscard]] virtual std::variant<const HullGeometry*, RingPair> AsData() const = 0;

protected:
    ~ConvexCore() = default;
};

// Which piece of a collider something is. Each is kNone where it does not apply.
struct PartId {
    uint child = kNone;     // of the outermost compound, or a user's number for a convex part
    uint triangle = kNone;  // as the user numbered them
};

// A convex piece of a collider, placed in some frame: every point within `radius` of a core. It is a small value, so
// pieces are gathered and moved with no allocation, and scale never rebuilds any geometry.
struct Convex {
    enum class Kind : std::uint8_t { Box, Triangle, Core };

    // What becomes of a body that gets behind a triangle.
    enum class Behind : std::uint8_t {
        Air,     // it stays there: the sides are alike
        Solid,   // it is pushed out by whichever face of the solid it has entered, and never farther in
        Ground,  // it is pushed out at the front, from anywhere in the backing
    };

    // Takes the core to the frame. A triangle keeps its corners in the columns, anticlockwise from the front.
    Affine place;
    const ConvexCore* core;
    Vec3 halfExtents;   // of a box; a capsule has two of 0, and a ball three
    Vec3 front;         // of a triangle: its unit normal
    Vec3 center;        // a point well inside
    float reach;        // from the centre to the farthest point, at least
    float radius;       // added after `place`
    float innerRadius;  // added before it: what the radius becomes once an uneven scale has made it oval
    float backing;      // how deep a solid lies behind a triangle; 0 for a sheet
    PartId id;
    uint material;  // 1 + its index in Geometry::Materials(), or 0 for that of the whole shape
    Kind kind;
    bool curved;  // its support point moves smoothly with the direction, even without the radius
    bool uneven;  // `place` changes angles
    Behind behind;

    static Convex Box(const Vec3& halfExtents, float radius = 0);
    static Convex Point(const Vec3& point, float radius = 0);
    static Convex Triangle(const Vec3& a, const Vec3& b, const Vec3& c, uint index, float backing = 0);
    // The core must outlive the result. `reach` leaves out the radius.
    static Convex Of(const ConvexCore& core, const Vec3& center, float reach, bool curved, float radius = 0);

    // Both leave out `radius`.
    [[nodiscard]] Vec3 Support(const Vec3& direction) const;
    void FindFace(const Vec3& direction, Face& face) const;

    // How far the surface reaches along a unit vector.
    [[nodiscard]] float Extent(const Vec3& direction) const { return Dot(Support(direction), direction) + radius; }
    [[nodiscard]] Aabb Bounds() const;
    [[nodiscard]] bool Rolls() const { return curved || radius > 0; }
    [[nodiscard]] bool IsBall() const { return kind == Kind::Box && halfExtents == Vec3(0) && innerRadius == 0; }

    // Whether a point belongs in front of a triangle, wherever it is now.
    [[nodiscard]] bool Expels(const Vec3& point) const {
        return behind == Behind::Ground && Dot(center - point, front) < backing;
    }

    // `stretch` is that of the map.
    void Transform(const Affine& map, const Stretch& stretch);
    void Translate(const Vec3& shift);

    // Gives a triangle some body, so that it can rest on another: a low pyramid within its backing, or else a skin.
    void Thicken(float skin);
};

}  // namespace cairn::detail
