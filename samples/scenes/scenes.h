// The sandbox's scenes. A new one is a file in this folder, and its name here and in CMakeLists.txt.
#pragma once

#include <array>
#include <filesystem>

#include "sandbox/scene.h"

namespace cairn::sandbox {

extern const SceneInfo kStacking;
extern const SceneInfo kShapes;
extern const SceneInfo kTerrain;
extern const SceneInfo kCustomCollider;
extern const SceneInfo kBullets;
extern const SceneInfo kExplosion;
extern const SceneInfo kJoints;
extern const SceneInfo kRagdolls;
extern const SceneInfo kWreckingBall;
extern const SceneInfo kCar;
extern const SceneInfo kBridge;
extern const SceneInfo kRope;
extern const SceneInfo kCloth;
extern const SceneInfo kMarblePour;
extern const SceneInfo kPolygons;
extern const SceneInfo kForceFields;
extern const SceneInfo kCharacter;
extern const SceneInfo kFracturedWall;
extern const SceneInfo kDemolition;
extern const SceneInfo kConcave;
extern const SceneInfo kAvalanche;

/// The file on the command line. These two exist only in a build with cairn::gltf.
extern const SceneInfo kGltfFile;
std::unique_ptr<Scene> CreateFileScene(Engine& engine, const std::filesystem::path& path);

/// The first is the default.
inline constexpr std::array kScenes{
    &kStacking, &kShapes,       &kTerrain,   &kCustomCollider, &kBullets,    &kExplosion, &kJoints,
    &kRagdolls, &kWreckingBall, &kCar,       &kBridge,         &kRope,       &kCloth,     &kMarblePour,
    &kPolygons, &kForceFields,  &kCharacter, &kFracturedWall,  &kDemolition, &kConcave,   &kAvalanche};

}  // namespace cairn::sandbox
