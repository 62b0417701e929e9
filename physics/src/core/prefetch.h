#pragma once

#include <hwy/cache_control.h>

namespace cairn::detail {

// Starts to load the cache line at an address.
template <class T>
HWY_INLINE void PrefetchLine(const T* address) {
    hwy::Prefetch(address);
#ifdef __GNUC__
    __asm__ volatile("");  // GCC drops every call to a function that only prefetches, as having no effect
#endif
}

}  // namespace cairn::detail
