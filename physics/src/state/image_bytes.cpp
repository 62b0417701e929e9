// An image as bytes; docs/formats.md describes them.
#include "state/collider_bytes.h"
#include "state/soundness.h"

namespace cairn::detail {
namespace {

constexpr ByteFormat kFormat{"CSNP", 1, "snapshot"};

// As Image::Sections() has them.
constexpr std::array<std::string_view, 20> kSectionNames{
    "world",     "bodies",     "bodies", "bodies",        "bodies",    "colliders", "forces",
    "targets",   "joints",     "joints", "ignored pairs", "contacts",  "contacts",  "stepper",
    "particles", "characters", "events", "sensors",       "effectors", "breakables"};

// What stands in the bytes for an image's objects.
struct Objects {
    Array<bool> particleSets;  // by slot: whether it is in use
    ColliderGraph colliders;
};

void RequireSetting(bool same, std::string_view name) {
    if (same) return;
    throw std::runtime_error("Cannot load the snapshot: it was saved with another PhysicsSettings::" +
                             std::string(name));
}

void CheckSettings(const Image& image, const World& world) {
    const StepParameters& saved = std::get<0>(image.world);
    RequireSetting(image.sleepingEnabled == world.sleepingEnabled, "sleepingEnabled");
    RequireSetting(saved.timeStep == world.parameters.timeStep, "fixedTimeStep");
    RequireSetting(saved.minSubSteps == world.parameters.minSubSteps, "minSubSteps");
    RequireSetting(saved.maxSubSteps == world.parameters.maxSubSteps, "maxSubSteps");
    RequireSetting(saved.meter == world.parameters.meter, "unitsPerMeter");
}

}  // namespace

std::vector<std::byte> WriteImage(Image& image) {
    Objects objects{{}, DescribeColliders(image)};
    for (const std::shared_ptr<ParticleSystem>& handle : image.particleHandles)
        objects.particleSets.Push(handle != nullptr);
    Array<Manifold> manifolds = ScrubbedManifolds(image);
    StateWriter writer(kFormat, manifolds);
    auto content =
        List(image.sleepingEnabled, image.Sections(), objects.particleSets, image.effectors, objects.colliders);
    writer.Walk(content);
    return writer.Finish();
}

void ReadImage(std::span<const std::byte> bytes, Simulation& simulation, const SnapshotAssets& assets, Image& image) {
    StateReader reader(kFormat, bytes);
    const auto read = [&](std::string_view name, auto& section) {
        reader.Enter(name);
        reader.Walk(section);
    };
    static_assert(std::tuple_size_v<decltype(image.Sections())> == kSectionNames.size());
    Objects objects;
    read("world", image.sleepingEnabled);
    std::size_t next = 0;
    std::apply([&](auto&... sections) { (read(kSectionNames[next++], sections), ...); }, image.Sections());
    read("particles", objects.particleSets);
    read("effectors", image.effectors);
    read("colliders", objects.colliders);
    reader.Finish();

    CheckSettings(image, simulation.world);
    FindColliders(objects.colliders, reader, simulation, assets, image);
    Occupancy occupancy;
    occupancy.particleSets.assign(objects.particleSets.begin(), objects.particleSets.end());
    CheckImage(image, reader, occupancy);
    StateAccess::Handles::Find(occupancy, simulation, assets, image);
    image.system = simulation.identity;
}

}  // namespace cairn::detail
