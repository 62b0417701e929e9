// All that Cairn takes from volk.c. Functions are loaded into a table for each device, never into globals.
#pragma once

#include <volk.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The entry point of the system's Vulkan loader, or null if there is none. Not safe to call from two threads.
PFN_vkGetInstanceProcAddr CairnOpenVulkanLoader(void);

void CairnLoadDeviceTable(struct VolkDeviceTable* table, VkDevice device, PFN_vkGetDeviceProcAddr getProcAddr);

#ifdef __cplusplus
}
#endif
