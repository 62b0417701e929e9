// Moving contacts to and from the device, when bodies change their back end.
#pragma once

#include "step_memory.h"
#include "uploader.h"
#include "world/stepper.h"

#include <span>
#include <vector>

namespace cairn::detail::vulkan {

// Puts these after the first so many old contacts, with the flags.
void UploadContacts(Uploader& uploader, StepMemory& memory, uint first, std::span<const ContactRecord> records,
                    uint flags);

// Those of the first `count` old contacts that have points and are not the CPU's. It is a submission of its own.
std::vector<ContactRecord> DownloadContacts(Context& context, const StepMemory& memory, uint count);

// Those that the last step has handed over.
std::vector<ContactRecord> ReadHandovers(const StepMemory& memory, uint count);

}  // namespace cairn::detail::vulkan
