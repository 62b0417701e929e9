#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>
#include <nlohmann/json_fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cairn::gltf {

using Json = nlohmann::json;

inline constexpr const char* kRigidBodies = "KHR_physics_rigid_bodies";
inline constexpr const char* kImplicitShapes = "KHR_implicit_shapes";

// Text from a file as it goes into a message: quoted, on one line, and cut short.
std::string Quoted(std::string_view text);

// A part of the JSON, which may be absent, and its place. A getter that does not find what it asks for throws
// std::runtime_error with that place. Those that take a fallback return it for an absent value.
class Value {
public:
    static constexpr double kLargest = std::numeric_limits<float>::max();

    Value() = default;
    explicit Value(const Json& root) : m_Json(&root) {}

    explicit operator bool() const { return m_Json != nullptr; }
    [[nodiscard]] const std::string& Place() const { return m_Place; }
    [[noreturn]] void Fail(std::string_view why) const;
    void Require(bool condition, std::string_view why) const {
        if (!condition) Fail(why);
    }

    // The members of an absent object are absent, and an absent array is empty.
    Value operator[](const char* key) const;
    [[nodiscard]] Value At(std::size_t index) const;
    [[nodiscard]] std::size_t Size() const;
    [[nodiscard]] std::vector<Value> Items() const;
    [[nodiscard]] std::vector<std::string> Keys() const;

    [[nodiscard]] Value Extension(const char* name) const { return (*this)["extensions"][name]; }
    // What Save() keeps in `extras`, for which the standard has no place.
    [[nodiscard]] Value Own() const;

    [[nodiscard]] bool Flag(bool fallback) const;
    [[nodiscard]] std::string Text() const;
    [[nodiscard]] std::string Text(std::string_view fallback) const { return *this ? Text() : std::string(fallback); }
    // The position of its text among these.
    [[nodiscard]] std::size_t Choice(std::span<const std::string_view> names) const;
    [[nodiscard]] std::size_t Choice(std::initializer_list<std::string_view> names) const {
        return Choice(std::span(names));
    }

    [[nodiscard]] double Number() const;
    [[nodiscard]] double Number(double fallback) const { return *this ? Number() : fallback; }
    [[nodiscard]] float Float(float fallback) const { return static_cast<float>(Number(fallback)); }
    [[nodiscard]] double NotNegative(double fallback) const;
    [[nodiscard]] std::vector<double> Numbers(std::size_t count) const;
    [[nodiscard]] glm::dvec3 Vector(const glm::dvec3& fallback) const;
    // Normalised; the identity if it is absent.
    [[nodiscard]] glm::dquat Rotation() const;

    // A whole number from 0 to 2^32 - 1.
    [[nodiscard]] std::uint32_t Whole() const;
    [[nodiscard]] std::uint32_t Whole(std::uint32_t fallback) const { return *this ? Whole() : fallback; }
    [[nodiscard]] std::uint32_t IndexInto(const Value& list) const;
    // The item of the list that it is the index of.
    [[nodiscard]] Value In(const Value& list) const { return list.At(IndexInto(list)); }

private:
    Value(const Json* json, std::string place);
    void RequireKind(bool isOfKind, std::string_view kind) const;

    const Json* m_Json = nullptr;
    std::string m_Place;
};

}  // namespace cairn::gltf
