#pragma once

#include <cstddef>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cairn::test {

/// The bytes that are allocated now, or 0 if the allocator does not say, as under a sanitizer.
inline std::size_t CountLiveBytes() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

}  // namespace cairn::test
