#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace cairn::detail {

inline constexpr std::size_t kCacheLine = 64;

// A growable array of plain records, aligned to a cache line.
//
// Unlike std::vector it leaves new elements untouched and grows with realloc, which moves a large block by remapping
// its pages. So memory becomes resident only when it is used, and growth never holds two copies.
template <class T>
class Array {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kCacheLine);

public:
    Array() = default;
    Array(const Array&) = delete;
    Array& operator=(const Array&) = delete;
    Array(Array&& other) noexcept { Swap(other); }
    Array& operator=(Array&& other) noexcept {
        Swap(other);
        return *this;
    }
    ~Array() { std::free(m_Block); }

    [[nodiscard]] std::uint32_t Size() const { return m_Size; }
    [[nodiscard]] bool IsEmpty() const { return m_Size == 0; }
    [[nodiscard]] T* Data() { return m_Data; }
    [[nodiscard]] const T* Data() const { return m_Data; }
    T& operator[](std::uint32_t index) { return m_Data[index]; }
    const T& operator[](std::uint32_t index) const { return m_Data[index]; }
    [[nodiscard]] std::span<T> Slice(std::uint32_t first, std::uint32_t count) { return {m_Data + first, count}; }
    [[nodiscard]] std::span<const T> Slice(std::uint32_t first, std::uint32_t count) const {
        return {m_Data + first, count};
    }

    [[nodiscard]] T* begin() { return m_Data; }
    [[nodiscard]] T* end() { return m_Data + m_Size; }
    [[nodiscard]] const T* begin() const { return m_Data; }
    [[nodiscard]] const T* end() const { return m_Data + m_Size; }

    void Clear() { m_Size = 0; }

    // New elements are not initialised.
    void Resize(std::uint32_t size) {
        if (size > m_Capacity) Reallocate(std::max(size, m_Capacity + m_Capacity / 2 + 8));
        m_Size = size;
    }

    // Fills any new elements, and never shrinks.
    void Extend(std::uint32_t size, const T& fill) {
        const std::uint32_t old = m_Size;
        if (size <= old) return;
        Resize(size);
        std::fill(m_Data + old, m_Data + size, fill);
    }

    void Assign(std::uint32_t size, const T& fill) {
        Clear();
        Extend(size, fill);
    }

    void Push(T value) {
        Resize(m_Size + 1);
        m_Data[m_Size - 1] = value;
    }

    T Pop() { return m_Data[--m_Size]; }

    // Keeps the order of the rest.
    template <class Predicate>
    void RemoveIf(Predicate remove) {
        m_Size = static_cast<std::uint32_t>(std::remove_if(begin(), end(), remove) - begin());
    }

private:
    void Swap(Array& other) noexcept {
        std::swap(m_Block, other.m_Block);
        std::swap(m_Data, other.m_Data);
        std::swap(m_Size, other.m_Size);
        std::swap(m_Capacity, other.m_Capacity);
    }

    void Reallocate(std::uint32_t capacity) {
        const std::size_t oldOffset = OffsetToAlign(m_Block);
        void* block = std::realloc(m_Block, capacity * sizeof(T) + kCacheLine);
        if (block == nullptr) throw std::bad_alloc();
        auto* bytes = static_cast<std::byte*>(block);
        const std::size_t offset = OffsetToAlign(block);
        if (offset != oldOffset) std::memmove(bytes + offset, bytes + oldOffset, m_Size * sizeof(T));
        m_Block = block;
        m_Data = reinterpret_cast<T*>(bytes + offset);
        m_Capacity = capacity;
    }

    static std::size_t OffsetToAlign(const void* block) {
        return (kCacheLine - reinterpret_cast<std::uintptr_t>(block) % kCacheLine) % kCacheLine;
    }

    void* m_Block = nullptr;
    T* m_Data = nullptr;
    std::uint32_t m_Size = 0;
    std::uint32_t m_Capacity = 0;
};

}  // namespace cairn::detail
