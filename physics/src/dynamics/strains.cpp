#include "dynamics/strains.h"

#include "dynamics/batch_loops.h"

namespace cairn::detail {
namespace {

constexpr int kRings = 2;  // of bodies round a strained contact; with one, what they rest on gives way
constexpr uint kLinksPerChunk = 4096;

}  // namespace

void Strains::Spread(std::span<BatchLink> links, uint places, ThreadPool& threads) {
    const auto pressBodies = [&](uint begin, uint end) {
        bool any = false;
        for (const BatchLink& link : links.subspan(begin, end - begin)) {
            if (!link.strained) continue;
            for (const uint place : link.places)
                std::atomic_ref(m_Pressed[place]).store(true, std::memory_order_relaxed);
            any = true;
        }
        return any;
    };
    const auto strainContacts = [&](uint begin, uint end) {
        for (BatchLink& link : links.subspan(begin, end - begin))
            link.strained = m_Pressed[link.places[0]] || m_Pressed[link.places[1]];
        return false;
    };
    const auto count = static_cast<uint>(links.size());
    m_Pressed.Assign(places, false);
    for (int ring = 0; ring < kRings && ForRange(&threads, 0, count, kLinksPerChunk, pressBodies); ++ring) {
        m_Pressed[0] = false;
        ForRange(&threads, 0, count, kLinksPerChunk, strainContacts);
    }
}

}  // namespace cairn::detail
