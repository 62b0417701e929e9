#pragma once

#include <cstdint>
#include <vector>

namespace cairn::gpu {

/// Calls a Vulkan function that ends in a count and an array: once for the count, and once for the items.
template <class Item, class Function, class... Arguments>
std::vector<Item> Enumerate(Function function, Arguments... arguments) {
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    if (count > 0) function(arguments..., &count, items.data());
    items.resize(count);
    return items;
}

}  // namespace cairn::gpu
