// The renames come first, so that volk's symbols are declared and defined under Cairn's names.
#include "volk_renames.h"

#include <volk.c>

#include "loader.h"

struct DeviceLoader {
    VkDevice device;
    PFN_vkGetDeviceProcAddr getProcAddr;
};

static PFN_vkVoidFunction LoadDeviceFunction(void* context, const char* name) {
    const struct DeviceLoader* loader = context;
    return loader->getProcAddr(loader->device, name);
}

PFN_vkGetInstanceProcAddr CairnOpenVulkanLoader(void) {
    return volkInitialize() == VK_SUCCESS ? vkGetInstanceProcAddr : NULL;
}

// volkLoadDeviceTable() would go through a global vkGetDeviceProcAddr, which belongs to one instance.
void CairnLoadDeviceTable(struct VolkDeviceTable* table, VkDevice device, PFN_vkGetDeviceProcAddr getProcAddr) {
    struct DeviceLoader loader = {device, getProcAddr};
    volkGenLoadDeviceTable(table, &loader, LoadDeviceFunction);
}
