// One collider of every type, for the tests that must hold for all of them.
#pragma once

#include <cairn/physics.h>

#include <cstdint>
#include <memory>
#include <ostream>
#include <span>

namespace cairn::test {

struct Species {
    enum class Form : std::uint8_t {
        Convex,
        Solid,   ///< Closed, but not convex.
        Sheet,   ///< It holds nothing.
        Ground,  ///< Solid under a surface that faces +Y.
    };

    const char* name;
    std::shared_ptr<Collider> (*build)();
    Form form;
    bool round = false;  ///< Its mesh lies a little inside it.

    /// A new collider about its body's origin, about 1 m across before the scale. The plane is as wide as ever.
    [[nodiscard]] std::shared_ptr<Collider> Make(const glm::vec3& scale = glm::vec3{1}) const;
    [[nodiscard]] bool IsMovable() const { return form == Form::Convex || form == Form::Solid; }
};

inline std::ostream& operator<<(std::ostream& out, const Species& species) { return out << species.name; }

/// The movable ones come first.
std::span<const Species> AllSpecies();
std::span<const Species> MovableSpecies();

/// A square of 2 * cells² triangles about the origin, which face +Y.
TriangleMesh GridMesh(std::uint32_t cells, float width, float (*height)(float x, float z));

}  // namespace cairn::test
