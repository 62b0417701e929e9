#include "drop.h"

#include <cairn/tutorial.h>

int main() {
    Engine::Engine engine({.size = {64, 64}, .headless = true});
    if (!engine.Initialize()) return 1;
    engine.BeginFrame();
    engine.EndFrame();
    return DroppedBallLands(engine.GetPhysicsSystem()) ? 0 : 1;
}
