#include "contact_transfer.h"

#include <algorithm>
#include <tuple>

namespace cairn::detail::vulkan {
namespace {

template <class T>
DeviceArray<T> Fetch(Context& context, gpu::CommandBuffer& commands, const DeviceArray<T>& from, uint count) {
    DeviceArray<T> to;
    to.Reserve(context.GetDevice(), count, gpu::Memory::Readback);
    commands.Copy(from.GetBuffer(), to.GetBuffer(), DeviceArray<T>::BytesOf(count));
    return to;
}

ContactRecord RecordOf(const Contact& contact, const Manifold& manifold) {
    return {contact.bodyA, contact.bodyB, contact.cache, contact.touching != kApart, manifold};
}

}  // namespace

void UploadContacts(Uploader& uploader, StepMemory& memory, uint first, std::span<const ContactRecord> records,
                    uint flags) {
    std::vector<Contact> contacts;
    std::vector<Manifold> manifolds;
    contacts.reserve(records.size());
    manifolds.reserve(records.size());
    for (const ContactRecord& record : records) {
        const bool further =
            !contacts.empty() && contacts.back().bodyA == record.bodyA && contacts.back().bodyB == record.bodyB;
        if (further) contacts.back().next = first + static_cast<uint>(contacts.size());
        Contact& contact =
            contacts.emplace_back(NewContact(record.bodyA, record.bodyB, further ? flags | kContactFurther : flags));
        contact.cache = record.cache;
        contact.touching = record.touching && !further ? kTouching : kApart;
        manifolds.push_back(record.manifold);
    }
    memory.ReserveOldContacts(first + static_cast<uint>(records.size()), first);
    uploader.Write(memory.oldContacts, first, contacts);
    uploader.Write(memory.oldManifolds, first, manifolds);
}

std::vector<ContactRecord> DownloadContacts(Context& context, const StepMemory& memory, uint count) {
    if (count == 0) return {};
    gpu::CommandBuffer commands(context.GetDevice());
    commands.Begin();
    commands.Barrier(gpu::kCompute | gpu::kTransfer, gpu::kTransfer);
    const DeviceArray<Contact> contacts = Fetch(context, commands, memory.oldContacts, count);
    const DeviceArray<Manifold> manifolds = Fetch(context, commands, memory.oldManifolds, count);
    commands.Barrier(gpu::kTransfer, gpu::kHostRead);
    context.Run(commands);

    std::vector<ContactRecord> records;
    for (uint first = 0; first < count; ++first) {
        const Contact& contact = contacts.Mapped()[first];
        if (contact.cache.pointCount == 0 ||
            (contact.flags & (kContactFurther | kContactOnHost | kContactFromHost)) != 0)
            continue;
        for (uint index = first; index != kNone; index = contacts.Mapped()[index].next) {
            records.push_back(RecordOf(contacts.Mapped()[index], manifolds.Mapped()[index]));
            records.back().touching = contact.touching != kApart;
        }
    }
    return records;
}

std::vector<ContactRecord> ReadHandovers(const StepMemory& memory, uint count) {
    const std::span<Handover> handovers = memory.handovers.Mapped().first(count);
    std::ranges::sort(handovers, {},
                      [](const Handover& one) { return std::tuple(one.contact.bodyA, one.contact.bodyB, one.old); });
    std::vector<ContactRecord> records;
    records.reserve(count);
    for (const Handover& handover : handovers) records.push_back(RecordOf(handover.contact, handover.manifold));
    return records;
}

}  // namespace cairn::detail::vulkan
