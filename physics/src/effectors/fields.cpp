#include "effectors/fields.h"

#include "effectors/loads.h"
#include "math/glm_boundary.h"

#include <array>
#include <cmath>

namespace cairn::detail {
namespace {

EffectorLoad Blow(const Vec3& air, float density, const EffectorTarget& target) {
    const Vec3 stream = air - FromGlm(target.velocity);
    return {.drag = Min(0.5f * density * target.GetAreaFacing(ToGlm(stream)) * Length(stream), kFinite),
            .flow = ToGlm(air)};
}

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
std::uint64_t Mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31U);
}

// Each component is spread evenly from -1 to 1.
Vec3 ToVector(std::uint64_t bits) {
    const auto part = [&](uint shift) { return static_cast<float>((bits >> shift) & 0xFFFFU) / 32767.5f - 1; };
    return {part(0), part(16), part(32)};
}

// Random vectors at the whole points of space and time, blended smoothly between them.
Vec3 Noise(const std::array<double, 4>& at, std::uint32_t seed) {
    constexpr std::uint64_t kStride = 0x9E3779B97F4A7C15;
    constexpr std::size_t kCorners = 16;
    std::array<std::uint64_t, kCorners> hashes{Mix(seed + kStride)};
    std::array<float, kCorners> weights{1};
    std::size_t count = 1;
    for (const double coordinate : at) {
        const double whole = std::floor(coordinate);
        const auto cell = static_cast<std::uint64_t>(static_cast<std::int64_t>(whole));
        const auto share = static_cast<float>(coordinate - whole);
        const float blend = share * share * (3 - 2 * share);
        for (std::size_t i = 0; i < count; ++i) {
            hashes[count + i] = Mix(hashes[i] + (cell + 1) * kStride);
            weights[count + i] = weights[i] * blend;
            hashes[i] = Mix(hashes[i] + cell * kStride);
            weights[i] *= 1 - blend;
        }
        count *= 2;
    }
    Vec3 sum(0);
    for (std::size_t i = 0; i < kCorners; ++i) sum += ToVector(hashes[i]) * weights[i];
    return sum;
}

Vec3 OffsetOf(const EffectorTarget& target, const EffectorRegion& region) {
    return FromGlm(target.position) - FromGlm(region.position);
}

}  // namespace

EffectorLoad LoadOf(const Wind& wind, const EffectorRegion& /*region*/, const EffectorTarget& target) {
    return Blow(FromGlm(wind.velocity), wind.density, target);
}

EffectorLoad LoadOf(const Turbulence& turbulence, const EffectorRegion& region, const EffectorTarget& target) {
    const Vec3 place = OffsetOf(target, region) / turbulence.gustSize;
    const Vec3 gust = Noise({static_cast<double>(place.x), static_cast<double>(place.y), static_cast<double>(place.z),
                             target.time * static_cast<double>(turbulence.frequency)},
                            turbulence.seed);
    return Blow(FromGlm(turbulence.velocity) + gust * turbulence.gustSpeed, turbulence.density, target);
}

EffectorLoad LoadOf(const Vortex& vortex, const EffectorRegion& region, const EffectorTarget& target) {
    const Vec3 axis = Rotate(Normalize(FromGlm(region.rotation)), Vec3(0, 1, 0));
    const Vec3 speeds(vortex.speed, vortex.inflow, vortex.updraft);
    return Blow(loads::VortexAir(axis, OffsetOf(target, region), vortex.coreRadius, speeds), vortex.density, target);
}

EffectorLoad LoadOf(const RadialForce& radial, const EffectorRegion& region, const EffectorTarget& target) {
    const float force = radial.acceleration * target.mass + radial.force;
    return {.force = ToGlm(loads::RadialPush(OffsetOf(target, region), radial.radius, force))};
}

EffectorLoad LoadOf(const Drag& drag, const EffectorRegion& /*region*/, const EffectorTarget& target) {
    return {.drag = drag.linear * target.mass, .flow = drag.flow, .angularDamping = drag.angular};
}

std::optional<loads::Field> FieldOf(const EffectorState& state, double time) {
    const auto fieldOf = [](uint kind, const Vec3& vector, const std::array<float, 4>& values) {
        loads::Field made{};
        made.kind = kind;
        made.vector = vector;
        std::ranges::copy(values, std::begin(made.values));
        return made;
    };
    const auto& field = state.field;
    if (const auto* wind = std::get_if<Wind>(&field))
        return fieldOf(loads::kFieldWind, FromGlm(wind->velocity), {wind->density});
    if (const auto* gusts = std::get_if<Turbulence>(&field)) {
        const double beats = time * static_cast<double>(gusts->frequency);
        const auto whole = static_cast<std::uint64_t>(beats);
        loads::Field made =
            fieldOf(loads::kFieldTurbulence, FromGlm(gusts->velocity),
                    {gusts->density, gusts->gustSpeed, gusts->gustSize, static_cast<float>(beats - std::floor(beats))});
        made.seed = gusts->seed;
        made.beatLow = static_cast<uint>(whole);
        made.beatHigh = static_cast<uint>(whole >> 32U);
        return made;
    }
    if (const auto* vortex = std::get_if<Vortex>(&field))
        return fieldOf(loads::kFieldVortex, {vortex->speed, vortex->inflow, vortex->updraft},
                       {vortex->density, vortex->coreRadius});
    if (const auto* radial = std::get_if<RadialForce>(&field))
        return fieldOf(loads::kFieldRadial, Vec3(0), {radial->acceleration, radial->force, radial->radius});
    if (const auto* drag = std::get_if<Drag>(&field))
        return fieldOf(loads::kFieldDrag, FromGlm(drag->flow), {drag->linear, drag->angular});
    if (const auto* liquid = std::get_if<Buoyancy>(&field)) {
        return fieldOf(loads::kFieldLiquid, FromGlm(liquid->flow),
                       {liquid->density, liquid->linearDrag, liquid->angularDrag, liquid->dragCoefficient});
    }
    return std::nullopt;
}

}  // namespace cairn::detail
