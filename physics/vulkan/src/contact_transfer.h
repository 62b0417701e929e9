// Moving contacts to and from the device, when a world changes its back end. Each call is a submission of its own.
#pragma once

#include "context.h"
#include "step_memory.h"
#include "world/stepper.h"

#include <span>
#include <vector>

namespace cairn::detail::vulkan {

// Makes these the old contacts.
void UploadContacts(Context& context, StepMemory& memory, std::span<const ContactRecord> records);

// Those of the first `count` old contacts that have points.
std::vector<ContactRecord> DownloadContacts(Context& context, const StepMemory& memory, uint count);

}  // namespace cairn::detail::vulkan
