// Each reader of files or bytes, with a use of what it accepts. The fuzzers and the test of their findings share them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace cairn::test {

struct Reading {
    bool accepted = false;
    std::string fault{};  // what the library did wrong, if anything; refusing bad data is no fault
};

// The format is mesh, hull, snapshot, cache or gltf. Checksums are first made right, so that a change to the bytes
// reaches the checks behind them.
Reading Read(std::string_view format, std::span<const std::byte> bytes);

}  // namespace cairn::test
