#pragma once

#include <cairn/engine.h>

#include <vector>

#include "sandbox/debug_layers.h"
#include "sandbox/scene.h"

namespace cairn::sandbox {

/// What the user has asked for, through the panel or the keyboard.
struct Controls {
    std::vector<const SceneInfo*> scenes;  ///< To choose from.
    const SceneInfo* scene = nullptr;
    bool gpu = false;
    bool paused = false;
    DebugLayerSet layers{};
    const CameraPreset* preset = nullptr;  ///< For this frame only.
    bool step = false;                     ///< For this frame only.
    bool reset = false;                    ///< For this frame only.
};

/// Shows the statistics and the controls, and applies this frame's clicks on them.
void ShowPanel(Controls& controls, Engine& engine, Scene& scene);
/// Applies the keys that do what the panel does.
void ReadShortcuts(Controls& controls, const Input& input);

}  // namespace cairn::sandbox
