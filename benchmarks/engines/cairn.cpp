#include "engines/cairn_world.h"
#include "referee/program.h"

#ifdef CAIRN_WITH_VULKAN
#include <cairn/physics_vulkan.h>
#endif

int main(int argc, char** argv) {
    std::shared_ptr<cairn::GPUBackend> backend;
#ifdef CAIRN_WITH_VULKAN
    backend = cairn::CreateVulkanBackend();  // Opens no device until a world asks for one.
#endif
    return referee::RunProgram(argc, argv, [&](referee::Trial& trial) { return MakeCairnWorld(trial, backend); });
}
