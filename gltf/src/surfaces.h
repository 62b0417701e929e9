#pragma once

#include "document.h"

#include <cairn/physics/physics_material.h>

#include <array>
#include <compare>
#include <map>

namespace cairn::gltf {

// The extension's names for each CombineRule after Default.
inline constexpr std::array<std::string_view, 4> kRuleNames{"multiply", "maximum", "minimum", "average"};

struct Filter {
    std::uint32_t group = 1, mask = ~0U;

    auto operator<=>(const Filter&) const = default;
};

// A file's physics materials and collision filters.
class Surfaces {
public:
    // `rule` serves for friction, or for restitution, if none of the file's materials names one for it.
    Surfaces(Document& document, CombineRule rule, double meter);

    // An absent index gives the default.
    [[nodiscard]] const PhysicsMaterial& MaterialAt(const Value& index) const {
        return index ? m_Materials[index.IndexInto(m_MaterialList)] : m_Plain;
    }
    [[nodiscard]] Filter FilterAt(const Value& index) const {
        return index ? m_Filters[index.IndexInto(m_FilterList)] : Filter();
    }
    // The bits of a system, by its name.
    [[nodiscard]] const std::map<std::string, std::uint32_t>& Groups() const { return m_Groups; }

private:
    void AssignGroups();
    [[nodiscard]] Filter ReadFilter(const Value& source) const;

    Value m_MaterialList, m_FilterList;
    PhysicsMaterial m_Plain;
    std::vector<PhysicsMaterial> m_Materials;
    std::vector<Filter> m_Filters;
    std::map<std::string, std::uint32_t> m_Groups;
};

}  // namespace cairn::gltf
