#include "output.h"

#include "core/atomic_file.h"
#include "file_limits.h"
#include "glb.h"
#include "tinygltf.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>
#include <utility>

namespace cairn::gltf {
namespace {

std::size_t Aligned(std::size_t size) { return (size + 3) / 4 * 4; }

template <class Number>
std::span<const unsigned char> BytesOf(std::span<const Number> numbers) {
    return {reinterpret_cast<const unsigned char*>(numbers.data()), numbers.size_bytes()};
}

Json DataUri(Bytes data) {
    tinygltf::Model model;
    model.buffers.emplace_back().data = std::move(data);
    std::stringstream text;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, text, false, false);
    return Json::parse(text)["buffers"][0]["uri"];
}

void RequireSize(std::size_t bytes, std::size_t json) {
    if (bytes > kMostBytes || json > kMostJsonBytes)
        throw std::runtime_error("it would be over the limit of 2 GiB, or of 512 MiB of JSON");
}

}  // namespace

std::size_t Output::Share(const char* extension, const char* list, const Json& item) {
    const auto [entry, isNew] = m_Shared.try_emplace(list + item.dump());
    if (isNew) entry->second = Push(root["extensions"][extension][list], item);
    return entry->second;
}

std::size_t Output::AddBytes(std::span<const unsigned char> bytes) {
    const std::size_t offset = m_Data.size();
    RequireSize(offset + bytes.size(), 0);
    m_Data.insert(m_Data.end(), bytes.begin(), bytes.end());
    m_Data.resize(Aligned(m_Data.size()));
    return offset;
}

std::size_t Output::AddView(std::span<const unsigned char> bytes) {
    const std::size_t offset = AddBytes(bytes);
    return Push(root["bufferViews"], {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

std::size_t Output::AddFloats(std::span<const float> numbers, std::size_t width, bool bounded) {
    if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }))
        throw std::runtime_error("a number to be written is not finite");
    Json accessor{{"componentType", TINYGLTF_COMPONENT_TYPE_FLOAT},
                  {"count", numbers.size() / width},
                  {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}};
    accessor["bufferView"] = AddView(BytesOf(numbers));
    if (bounded) {
        std::vector<float> low(numbers.data(), numbers.data() + width);
        std::vector<float> high = low;
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            low[i % width] = std::min(low[i % width], numbers[i]);
            high[i % width] = std::max(high[i % width], numbers[i]);
        }
        accessor["min"] = low;
        accessor["max"] = high;
    }
    return Push(root["accessors"], std::move(accessor));
}

std::size_t Output::AddIndices(std::span<const std::uint32_t> indices) {
    const std::size_t view = AddView(BytesOf(indices));
    return Push(root["accessors"], {{"bufferView", view},
                                    {"componentType", TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT},
                                    {"count", indices.size()},
                                    {"type", "SCALAR"}});
}

void Output::Write(const std::filesystem::path& path) {
    const bool asText = std::ranges::equal(path.extension().u8string(), std::string_view(".gltf"), {},
                                           [](char8_t letter) { return std::tolower(letter); });
    root["asset"]["version"] = "2.0";
    root["asset"]["generator"] = "Cairn";
    if (!m_Data.empty()) {
        root["buffers"][0] = {{"byteLength", m_Data.size()}};
        if (asText) root["buffers"][0]["uri"] = DataUri(std::exchange(m_Data, {}));
    }
    std::string text = root.dump(asText ? 1 : -1, ' ', false, Json::error_handler_t::replace);
    text.resize(Aligned(text.size()), ' ');
    const std::size_t length =
        sizeof(GlbHeader) + sizeof(ChunkHeader) * (m_Data.empty() ? 1 : 2) + text.size() + m_Data.size();
    RequireSize(length, text.size());

    detail::AtomicFile file(path);
    const auto write = [&](const auto& record) { file.Write(std::as_bytes(std::span(&record, 1))); };
    if (!asText) {
        write(GlbHeader{kGlbMagic, kGlbVersion, static_cast<std::uint32_t>(length)});
        write(ChunkHeader{static_cast<std::uint32_t>(text.size()), kJsonChunk});
    }
    file.Write(std::as_bytes(std::span(text)));
    if (!m_Data.empty()) {
        write(ChunkHeader{static_cast<std::uint32_t>(m_Data.size()), kBinaryChunk});
        file.Write(std::as_bytes(std::span(m_Data)));
    }
    file.Commit();
}

}  // namespace cairn::gltf
