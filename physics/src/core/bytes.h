// The envelope of everything that is saved: four letters for the kind, a 32-bit version, the 64-bit length of the
// whole, the content, and a CRC-32 of all that precedes it. Numbers are little-endian.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <ranges>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace cairn::detail {

static_assert(std::endian::native == std::endian::little, "values are saved as they lie in memory");

// It must also have no padding and no pointers, and any bits must be a value of it: so no bool and no enum.
template <class T>
concept PlainRecord = std::is_trivially_copyable_v<T>;

struct ByteFormat {
    std::string_view kind;  // four letters
    std::uint32_t version;  // the newest, counting from 1
    std::string_view name;  // for messages, as in "convex hull"
};

// The CRC of zlib and PNG.
inline std::uint32_t Crc32(std::span<const std::byte> bytes) {
    static constexpr auto kTable = [] {
        std::array<std::uint32_t, 256> table{};
        for (std::uint32_t i = 0; i < table.size(); ++i) {
            table[i] = i;
            for (int bit = 0; bit < 8; ++bit) table[i] = (table[i] >> 1) ^ ((table[i] & 1) * 0xEDB88320u);
        }
        return table;
    }();
    std::uint32_t crc = ~0u;
    for (const std::byte byte : bytes) crc = (crc >> 8) ^ kTable[(crc ^ std::to_integer<std::uint32_t>(byte)) & 0xFF];
    return ~crc;
}

class ByteWriter {
public:
    explicit ByteWriter(const ByteFormat& format) {
        Append(format.kind.data(), format.kind.size());
        Write(format.version);
        m_LengthAt = m_Bytes.size();
        Write(std::uint64_t{0});
    }

    template <PlainRecord T>
    void Write(const T& value) {
        Append(&value, sizeof value);
    }

    // A 32-bit count, then the records.
    template <std::ranges::contiguous_range Records>
        requires PlainRecord<std::ranges::range_value_t<Records>>
    void WriteArray(const Records& records) {
        const auto bytes = std::as_bytes(std::span(records));
        Write(static_cast<std::uint32_t>(std::ranges::size(records)));
        Append(bytes.data(), bytes.size());
    }

    [[nodiscard]] std::vector<std::byte> Finish() {
        const std::uint64_t length = m_Bytes.size() + sizeof(std::uint32_t);
        std::memcpy(&m_Bytes[m_LengthAt], &length, sizeof length);
        Write(Crc32(m_Bytes));
        return std::move(m_Bytes);
    }

private:
    void Append(const void* data, std::size_t size) {
        const std::size_t at = m_Bytes.size();
        m_Bytes.resize(at + size);
        if (size > 0) std::memcpy(&m_Bytes[at], data, size);
    }

    std::vector<std::byte> m_Bytes;
    std::size_t m_LengthAt;
};

// Every member throws std::runtime_error with the cause, and none reads or allocates beyond what the bytes hold.
// A checksum stops accidents only, so the caller still checks each value that it reads.
class ByteReader {
public:
    ByteReader(const ByteFormat& format, std::span<const std::byte> bytes) : m_Name(format.name), m_Rest(bytes) {
        const auto kind = Read<std::array<char, 4>>();
        Require(std::string_view(kind.data(), kind.size()) == format.kind, "the data is of another kind");
        const auto version = Read<std::uint32_t>();
        Require(version >= 1 && version <= format.version, "the data has version " + std::to_string(version) +
                                                               ", and this library reads versions 1 to " +
                                                               std::to_string(format.version));
        const auto length = Read<std::uint64_t>();
        Require(length == bytes.size(), std::string(length > bytes.size() ? kTruncated : "the data is too long") +
                                            ": " + std::to_string(bytes.size()) + " bytes, not " +
                                            std::to_string(length));

        std::uint32_t crc = 0;
        Require(m_Rest.size() >= sizeof crc, kTruncated);
        std::memcpy(&crc, bytes.last(sizeof crc).data(), sizeof crc);
        Require(crc == Crc32(bytes.first(bytes.size() - sizeof crc)), "the data is corrupt: its checksum is wrong");
        m_Rest = m_Rest.first(m_Rest.size() - sizeof crc);
    }

    [[nodiscard]] std::size_t Remaining() const { return m_Rest.size(); }

    template <PlainRecord T>
    [[nodiscard]] T Read() {
        T value;
        std::memcpy(&value, Take(sizeof value).data(), sizeof value);
        return value;
    }

    template <PlainRecord T>
    [[nodiscard]] std::vector<T> ReadArray() {
        const auto count = Read<std::uint32_t>();
        const auto bytes = Take(std::uint64_t{count} * sizeof(T));
        std::vector<T> records(count);
        if (count > 0) std::memcpy(records.data(), bytes.data(), bytes.size());
        return records;
    }

    // Call it after the last value.
    void Finish() const { Require(m_Rest.empty(), "the data goes on after its last field"); }

    void Require(bool condition, std::string_view cause) const {
        if (!condition) throw std::runtime_error("Cannot load the " + std::string(m_Name) + ": " + std::string(cause));
    }

private:
    static constexpr std::string_view kTruncated = "the data is truncated";

    std::span<const std::byte> Take(std::uint64_t size) {
        Require(size <= m_Rest.size(), kTruncated);
        const auto taken = m_Rest.first(static_cast<std::size_t>(size));
        m_Rest = m_Rest.subspan(taken.size());
        return taken;
    }

    std::string_view m_Name;
    std::span<const std::byte> m_Rest;
};

}  // namespace cairn::detail
