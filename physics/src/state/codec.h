// Any listed state, to and from bytes. Each field is written alone, so the bytes have no padding and no pointers.
#pragma once

#include "core/bytes.h"
#include "state/records.h"

#include <cmath>

namespace cairn::detail {

// Takes a value apart for the writer or the reader, which is `Self`. That gives Number(), Items() and Choice().
template <class Self>
class Codec {
public:
    template <class T>
    void Walk(T& value) {
        if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
            Coder().Number(value);
        } else if constexpr (requires { std::begin(value); } && std::is_trivially_copyable_v<T>) {
            for (auto& item : value) Walk(item);
        } else {
            auto fields = FieldsOf(value);
            std::apply([&](auto&... field) { (Coder().Walk(field), ...); }, fields);
        }
    }

    template <class T>
    void Walk(Array<T>& items) {
        Coder().Items(items);
    }
    template <class T>
    void Walk(std::vector<T>& items) {
        Coder().Items(items);
    }
    template <class T>
    void Walk(std::vector<std::shared_ptr<T>>& /*handles*/) {}
    void Walk(std::vector<std::shared_ptr<const Cluster>>& clusters) { Coder().Items(clusters); }
    void Walk(std::shared_ptr<const Cluster>& shared) {
        std::optional<Cluster> cluster = shared ? std::optional(*shared) : std::nullopt;
        Walk(cluster);
        if (cluster && !shared) shared = std::make_shared<const Cluster>(std::move(*cluster));
    }
    void Walk(Changes& changes) { Coder().Track(changes); }

    template <class T>
    void Walk(std::optional<T>& value) {
        bool given = value.has_value();
        Walk(given);
        if (given) Walk(value ? *value : value.emplace());
    }

    template <class... Choices>
    void Walk(std::variant<Choices...>& value) {
        const std::size_t index = Coder().Choice(value.index(), sizeof...(Choices));
        if (index != value.index()) value = std::array{std::variant<Choices...>(Choices())...}[index];
        std::visit([&](auto& chosen) { Coder().Walk(chosen); }, value);
    }

private:
    friend Self;
    Codec() = default;

    Self& Coder() { return static_cast<Self&>(*this); }

    template <class T>
    static auto FieldsOf(T& value) {
        if constexpr (requires { value.Fields(); }) {
            return value.Fields();
        } else {
            return StateAccess::Records::Of(value);
        }
    }
};

class StateWriter : public Codec<StateWriter> {
public:
    // `scrubbed` is written in place of the manifolds, parts of which hold whatever lay in memory.
    StateWriter(const ByteFormat& format, Array<Manifold>& scrubbed) : m_Bytes(format), m_Scrubbed(scrubbed) {}

    [[nodiscard]] std::vector<std::byte> Finish() { return m_Bytes.Finish(); }

private:
    friend Codec;

    template <class T>
    void Number(T value) {
        m_Bytes.Write(value);
    }

    template <class Sequence>
    void Items(Sequence& items) {
        Number(static_cast<uint>(items.end() - items.begin()));
        for (auto& item : items) Walk(item);
    }
    void Items(Array<Manifold>& /*manifolds*/) { Items<Array<Manifold>>(m_Scrubbed); }

    std::size_t Choice(std::size_t index, std::size_t /*count*/) {
        Number(static_cast<std::uint8_t>(index));
        return index;
    }

    static void Track(Changes& /*changes*/) {}

    ByteWriter m_Bytes;
    Array<Manifold>& m_Scrubbed;
};

// Throws std::runtime_error for bytes that are not a value of their type.
class StateReader : public Codec<StateReader> {
public:
    StateReader(const ByteFormat& format, std::span<const std::byte> bytes) : m_Bytes(format, bytes) {}

    // Errors from now on name this place.
    void Enter(std::string_view section) { m_Section = section; }
    void Finish() const { m_Bytes.Finish(); }

    void Require(bool condition, std::string_view cause) const {
        if (!condition) m_Bytes.Require(false, "the data is corrupt: in the " + std::string(m_Section) + ", " += cause);
    }

private:
    friend Codec;

    template <class T>
    T Next() {
        Require(m_Bytes.Remaining() >= sizeof(T), "a list runs past the end");
        return m_Bytes.Read<T>();
    }

    template <class T>
    void Number(T& value) {
        if constexpr (std::same_as<T, bool>) {
            value = Choice(0, 2) != 0;
        } else if constexpr (std::is_enum_v<T>) {
            value = T{Next<std::underlying_type_t<T>>()};
            Require(value <= std::get<T>(StateAccess::Records::kLasts), "a kind is unknown");
        } else {
            value = Next<T>();
            if constexpr (std::is_floating_point_v<T>) Require(!std::isnan(value), "a value is not a number");
        }
    }

    // They grow item by item, so a wrong count takes no more memory than the bytes account for.
    template <class T>
    void Items(Array<T>& items) {
        for (auto left = Next<uint>(); left > 0; --left) {
            T item{};
            Walk(item);
            items.Push(item);
        }
    }
    template <class T>
    void Items(std::vector<T>& items) {
        for (auto left = Next<uint>(); left > 0; --left) Walk(items.emplace_back());
    }

    std::size_t Choice(std::size_t /*index*/, std::size_t count) {
        const auto index = Next<std::uint8_t>();
        Require(index < count, "a flag or a kind is unknown");
        return index;
    }

    static void Track(Changes& changes) { changes.Checkpoint(); }

    ByteReader m_Bytes;
    std::string_view m_Section;
};

}  // namespace cairn::detail
