#include "value.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace cairn::gltf {

std::string Quoted(std::string_view text) {
    constexpr std::size_t kLongest = 200;
    const std::string shown = std::string(text.substr(0, kLongest)) + (text.size() > kLongest ? "..." : "");
    return Json(shown).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Value::Value(const Json* json, std::string place)
    : m_Json(json != nullptr && json->is_null() ? nullptr : json), m_Place(std::move(place)) {}

void Value::Fail(std::string_view why) const {
    throw std::runtime_error((m_Place.empty() ? "" : m_Place + ": ") += why);
}

void Value::RequireKind(bool isOfKind, std::string_view kind) const {
    if (!isOfKind) Fail(m_Json == nullptr ? std::string("it is missing") : std::string("it must be ") += kind);
}

Value Value::operator[](const char* key) const {
    const Json* member = nullptr;
    if (m_Json != nullptr) {
        RequireKind(m_Json->is_object(), "an object");
        if (const auto found = m_Json->find(key); found != m_Json->end()) member = &*found;
    }
    return {member, m_Place.empty() ? key : m_Place + '.' + key};
}

Value Value::At(std::size_t index) const {
    return {index < Size() ? &(*m_Json)[index] : nullptr, m_Place + '[' + std::to_string(index) + ']'};
}

std::size_t Value::Size() const {
    if (m_Json == nullptr) return 0;
    RequireKind(m_Json->is_array(), "an array");
    return m_Json->size();
}

std::vector<Value> Value::Items() const {
    std::vector<Value> items(Size());
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = At(i);
    return items;
}

std::vector<std::string> Value::Keys() const {
    std::vector<std::string> keys;
    if (m_Json == nullptr) return keys;
    RequireKind(m_Json->is_object(), "an object");
    for (const auto& member : m_Json->items()) keys.push_back(member.key());
    return keys;
}

Value Value::Own() const {
    const Value extras = (*this)["extras"];  // others may put any kind of value there
    const Value own = extras && extras.m_Json->is_object() ? extras["cairn"] : Value();
    return own && own.m_Json->is_object() ? own : Value();
}

bool Value::Flag(bool fallback) const {
    if (m_Json == nullptr) return fallback;
    RequireKind(m_Json->is_boolean(), "true or false");
    return m_Json->get<bool>();
}

std::string Value::Text() const {
    if (m_Json == nullptr) Fail("it is missing");
    RequireKind(m_Json->is_string(), "a string");
    return m_Json->get<std::string>();
}

std::size_t Value::Choice(std::span<const std::string_view> names) const {
    const std::string text = Text();
    const auto found = std::ranges::find(names, text);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    std::string known;
    for (const std::string_view name : names) (known += known.empty() ? "" : ", ") += name;
    Fail(Quoted(text) + " is not one of " + known);
}

double Value::Number() const {
    if (m_Json == nullptr) Fail("it is missing");
    RequireKind(m_Json->is_number(), "a number");
    // Exporters write the largest float, or more, for "no limit".
    return std::clamp(m_Json->get<double>(), -kLargest, kLargest);
}

double Value::NotNegative(double fallback) const {
    const double number = Number(fallback);
    Require(number >= 0, "it must not be negative");
    return number;
}

std::vector<double> Value::Numbers(std::size_t count) const {
    RequireKind(Size() == count, std::to_string(count) + " numbers");
    std::vector<double> numbers(count);
    for (std::size_t i = 0; i < count; ++i) numbers[i] = At(i).Number();
    return numbers;
}

glm::dvec3 Value::Vector(const glm::dvec3& fallback) const {
    if (m_Json == nullptr) return fallback;
    const std::vector<double> v = Numbers(3);
    return {v[0], v[1], v[2]};
}

glm::dquat Value::Rotation() const {
    if (m_Json == nullptr) return glm::identity<glm::dquat>();
    const std::vector<double> v = Numbers(4);
    const glm::dquat rotation(v[3], v[0], v[1], v[2]);
    Require(glm::length(rotation) > 0, "a rotation must not be zero");
    return glm::normalize(rotation);
}

std::uint32_t Value::Whole() const {
    const double number = Number();
    RequireKind(number >= 0 && number <= std::numeric_limits<std::uint32_t>::max() && number == std::floor(number),
                "a whole number from 0 to 4294967295");
    return static_cast<std::uint32_t>(number);
}

std::uint32_t Value::IndexInto(const Value& list) const {
    const std::uint32_t index = Whole();
    if (index >= list.Size()) {
        Fail("index " + std::to_string(index) + " is out of range: the file has " + std::to_string(list.Size()) +
             " in " + list.Place());
    }
    return index;
}

}  // namespace cairn::gltf
