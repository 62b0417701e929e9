// How much of a shape lies under the surface of a liquid.
#pragma once

#include "effectors/loads.h"
#include "world/form.h"

#include <memory>
#include <unordered_map>

namespace cairn::detail {

using loads::Displacement;

// A closed surface that stands for a geometry, with the same volume and centre.
class Displacer {
public:
    explicit Displacer(const Geometry& geometry);

    // The centre of mass is `depth` under the surface. `up` and the result are in the frame of the body's state.
    [[nodiscard]] Displacement Find(const Form& form, const Vec3& up, float depth) const;

    [[nodiscard]] float Radius() const { return m_Radius; }
    [[nodiscard]] const Triangles& GetSurface() const { return m_Surface; }
    [[nodiscard]] float Share() const { return m_Share; }

private:
    // In the geometry's frame.
    [[nodiscard]] Displacement Clip(const Vec3& up, float depth) const;

    MassDistribution m_Mass;
    float m_Radius = 0;   // of a ball, which needs no triangles
    Triangles m_Surface;  // about the centre
    float m_Share = 1;    // of what that holds, which the geometry fills
};

// One for each geometry that has been wet.
class Displacers {
public:
    // It lasts as long as the form's geometry does.
    const Displacer& Of(const Form& form);

private:
    struct Entry {
        std::weak_ptr<const Geometry> geometry;  // once it has expired, another may have its address
        std::unique_ptr<Displacer> displacer;
    };

    std::unordered_map<const Geometry*, Entry> m_Entries;
    std::size_t m_PurgeAt = 0;  // entries
};

}  // namespace cairn::detail
