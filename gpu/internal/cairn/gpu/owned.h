#pragma once

#include <volk.h>

#include <utility>

namespace cairn::gpu {

/// Sole ownership of a Vulkan object. Its parent must outlive it.
template <class Handle, class Parent = VkDevice>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(Parent, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(Parent parent, Handle handle, Destroy destroy) : m_Parent(parent), m_Handle(handle), m_Destroy(destroy) {}
    Owned(Owned&& other) noexcept { Swap(other); }
    Owned& operator=(Owned&& other) noexcept {
        Owned(std::move(other)).Swap(*this);
        return *this;
    }
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() {
        if (m_Handle != VK_NULL_HANDLE) m_Destroy(m_Parent, m_Handle, nullptr);
    }

    /// A reference, because many Vulkan calls take the address of a handle.
    [[nodiscard]] const Handle& Get() const { return m_Handle; }

private:
    void Swap(Owned& other) noexcept {
        std::swap(m_Parent, other.m_Parent);
        std::swap(m_Handle, other.m_Handle);
        std::swap(m_Destroy, other.m_Destroy);
    }

    Parent m_Parent = VK_NULL_HANDLE;
    Handle m_Handle = VK_NULL_HANDLE;
    Destroy m_Destroy = nullptr;
};

}  // namespace cairn::gpu
