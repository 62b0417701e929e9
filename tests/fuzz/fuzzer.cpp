#include "fuzz/readers.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string fault = cairn::test::Read(CAIRN_FORMAT, std::as_bytes(std::span(data, size))).fault;
    if (fault.empty()) return 0;
    std::fprintf(stderr, "Fault: %s\n", fault.c_str());
    std::abort();
}
