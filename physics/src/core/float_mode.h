#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#elif defined(_M_ARM64)
#include <intrin.h>
#endif

namespace cairn::detail {

// While it lives, this thread rounds to nearest, flushes denormals to zero and traps nothing. Hosts set these modes
// as they please, and results must not depend on which thread did the work.
class ScopedFloatMode {
public:
    ScopedFloatMode() : m_Saved(Read()) { Write(kStepMode); }
    ~ScopedFloatMode() { Write(m_Saved); }
    ScopedFloatMode(const ScopedFloatMode&) = delete;
    ScopedFloatMode& operator=(const ScopedFloatMode&) = delete;

private:
#if defined(__SSE2__) || defined(_M_X64)
    static constexpr std::uint64_t kStepMode = 0x9FC0;  // MXCSR: FTZ, DAZ and every exception masked
    static std::uint64_t Read() { return _mm_getcsr(); }
    static void Write(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(_M_ARM64)
    static constexpr std::uint64_t kStepMode = 1U << 24U;  // FPCR: FZ
    static constexpr int kFpcr = 0x5A20;
    static std::uint64_t Read() { return static_cast<std::uint64_t>(_ReadStatusReg(kFpcr)); }
    static void Write(std::uint64_t mode) { _WriteStatusReg(kFpcr, static_cast<__int64>(mode)); }
#elif defined(__aarch64__)
    static constexpr std::uint64_t kStepMode = 1U << 24U;  // FPCR: FZ
    static std::uint64_t Read() {
        std::uint64_t mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void Write(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
    static constexpr std::uint64_t kStepMode = 0;
    static std::uint64_t Read() { return 0; }
    static void Write(std::uint64_t /*mode*/) {}
#endif

    std::uint64_t m_Saved;
};

}  // namespace cairn::detail
