#include "surfaces.h"

#include "api/limits.h"

namespace cairn::gltf {
namespace {

constexpr float kPlainFriction = 0.6f;   // the extension's default
constexpr std::size_t kGroupCount = 31;  // bit 0 is for what is in no system, as a new RigidBody is

CombineRule ReadRule(const Value& name, CombineRule fallback) {
    return name ? static_cast<CombineRule>(1 + name.Choice(kRuleNames)) : fallback;
}

PhysicsMaterial ReadMaterial(Document& document, const Value& source, const PhysicsMaterial& plain, double meter) {
    document.Expect(source,
                    {"staticFriction", "dynamicFriction", "restitution", "frictionCombine", "restitutionCombine"});
    const auto read = [&](const Value& value, double fallback, double most) {
        const double number = value.NotNegative(fallback);
        if (number > most) document.Warn(value, "it is cut down to " + std::to_string(static_cast<int>(most)));
        return static_cast<float>(std::min(number, most));
    };
    PhysicsMaterial material;
    material.staticFriction = read(source["staticFriction"], kPlainFriction, detail::kFrictionRange.high);
    material.dynamicFriction = read(source["dynamicFriction"], kPlainFriction, detail::kFrictionRange.high);
    if (source["staticFriction"] && material.staticFriction < material.dynamicFriction)
        document.Warn(source, "static friction is raised to the dynamic friction");
    if (material.staticFriction <= material.dynamicFriction) material.staticFriction = 0;
    material.restitution = read(source["restitution"], 0, detail::kRestitutionRange.high);
    material.frictionCombine = ReadRule(source["frictionCombine"], plain.frictionCombine);
    material.restitutionCombine = ReadRule(source["restitutionCombine"], plain.restitutionCombine);
    material.rollingResistance = read(source.Own()["rollingResistance"], 0, detail::kRollingRange.high);
    const Value belt = source.Own()["surfaceVelocity"];
    material.surfaceVelocity = belt.Vector(glm::dvec3(0)) * meter;
    belt.Require(glm::length(material.surfaceVelocity) <= detail::kSpeedRange.high,
                 "the speed must be at most 100,000");
    return material;
}

}  // namespace

Surfaces::Surfaces(Document& document, CombineRule rule, double meter)
    : m_MaterialList(document.Physics()["physicsMaterials"]), m_FilterList(document.Physics()["collisionFilters"]) {
    const std::vector<Value> materials = m_MaterialList.Items();
    const auto ruleFor = [&](const char* key) {
        const bool named = std::ranges::any_of(materials, [&](const Value& material) { return !!material[key]; });
        return named || document.IsOwn() ? CombineRule::Default : rule;
    };
    m_Plain = {.dynamicFriction = kPlainFriction,
               .restitution = 0,
               .frictionCombine = ruleFor("frictionCombine"),
               .restitutionCombine = ruleFor("restitutionCombine")};
    for (const Value& material : materials) m_Materials.push_back(ReadMaterial(document, material, m_Plain, meter));

    AssignGroups();
    for (const Value& filter : m_FilterList.Items()) {
        document.Expect(filter, {"collisionSystems", "collideWithSystems", "notCollideWithSystems"});
        m_Filters.push_back(ReadFilter(filter));
    }
}

// Each system gets a bit. If there are too many, those that every filter treats alike share one.
void Surfaces::AssignGroups() {
    const std::vector<Value> filters = m_FilterList.Items();
    std::map<std::string, std::vector<std::size_t>> mentions;
    for (const Value& filter : filters) {
        if (filter.Own()) continue;
        for (const Value& name : filter["collisionSystems"].Items()) mentions[name.Text()];
    }
    std::size_t list = 0;
    for (const Value& filter : filters) {
        for (const char* key : {"collideWithSystems", "notCollideWithSystems"}) {
            ++list;
            for (const Value& name : filter[key].Items()) {
                if (const auto found = mentions.find(name.Text()); found != mentions.end())
                    found->second.push_back(list);
            }
        }
    }
    std::map<std::vector<std::size_t>, std::size_t> kinds;
    for (const auto& [name, lists] : mentions) {
        const std::size_t bit =
            mentions.size() <= kGroupCount ? m_Groups.size() : kinds.emplace(lists, kinds.size()).first->second;
        m_FilterList.Require(bit < kGroupCount, "they tell apart more than the limit of 31 collision systems");
        m_Groups[name] = 2U << bit;
    }
}

Filter Surfaces::ReadFilter(const Value& source) const {
    if (const Value own = source.Own()) return {own["group"].Whole(), own["mask"].Whole()};
    const auto bitsOf = [&](const char* key) {
        std::uint32_t bits = 0;
        for (const Value& name : source[key].Items()) {
            if (const auto found = m_Groups.find(name.Text()); found != m_Groups.end()) bits |= found->second;
        }
        return bits;
    };
    Filter filter;
    if (const std::uint32_t systems = bitsOf("collisionSystems"); systems != 0) filter.group = systems;
    if (source["collideWithSystems"]) filter.mask = bitsOf("collideWithSystems") | Filter().group;
    filter.mask &= ~bitsOf("notCollideWithSystems");
    return filter;
}

}  // namespace cairn::gltf
