#include "storage.h"

#include "file_limits.h"
#include "tinygltf.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace cairn::gltf {
namespace {

constexpr std::string_view kChunkUri = ":chunk";  // no relative URI begins with a colon
constexpr std::string_view kAbsentUri = ":absent";
constexpr std::string_view kFolderMark = "folder/";

// tinygltf's view of the disk. Left to itself, it would look in the working folder too, read a device for ever, and
// refuse a .bin with padding at its end.
struct Disk {
    std::filesystem::path folder;
    Paths& sources;  // receives each file that is asked for
    std::span<const unsigned char> chunk{};
    std::vector<std::size_t> lengths{};  // of the buffers; an image has none
    tinygltf::Model* model = nullptr;
    std::string fault{};

    bool Read(Bytes& bytes, std::string_view name) {
        name.remove_prefix(kFolderMark.size());
        const std::size_t index = model->buffers.size();
        const std::size_t length = index < lengths.size() ? lengths[index] : kMostBytes;
        try {
            if (name == kChunkUri) {
                bytes.assign(chunk.data(), chunk.data() + std::min(length, chunk.size()));
            } else {
                const std::filesystem::path path(std::u8string(name.begin(), name.end()));
                if (path.has_root_path() || name.find(":/") != std::string_view::npos)
                    throw std::runtime_error("only a relative path is followed");
                bytes = name == kAbsentUri ? Bytes(1) : ReadFile(sources.emplace_back(folder / path), length);
            }
            if (index >= lengths.size() || bytes.size() == length) return true;
            fault = "it has " + std::to_string(bytes.size()) + " bytes, not " + std::to_string(length);
        } catch (const std::runtime_error& error) {
            fault = error.what();
        }
        return false;
    }
};

// Newer versions of tinygltf ask for a file's size first.
template <class Callbacks>
void AllowAnySize(Callbacks& callbacks) {
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
            *size = 1;
            return true;
        };
    }
}

bool Load(Json json, Disk& disk, tinygltf::Model& model) {
    disk.model = &model;
    tinygltf::FsCallbacks callbacks{};
    callbacks.FileExists = [](const std::string& name, void*) { return name.starts_with(kFolderMark); };
    callbacks.ExpandFilePath = [](const std::string& name, void*) { return name; };
    callbacks.ReadWholeFile = [](Bytes* bytes, std::string*, const std::string& name, void* user) {
        return static_cast<Disk*>(user)->Read(*bytes, name);
    };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const Bytes&, void*) { return false; };
    callbacks.user_data = &disk;
    AllowAnySize(callbacks);

    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(callbacks);
    loader.SetImageLoader(
        [](tinygltf::Image* image, int, std::string*, std::string*, int, int, const unsigned char* bytes, int size,
           void*) {
            image->image.assign(bytes, bytes + size);
            return true;
        },
        nullptr);
    json["asset"]["version"] = "2.0";
    const std::string text = json.dump();
    std::string error;
    std::string warning;
    return loader.LoadASCIIFromString(&model, &error, &warning, text.data(), static_cast<unsigned>(text.size()),
                                      std::string(kFolderMark));
}

// tinygltf would read a plus as a space. Some Windows exporters write backslashes.
std::string Escaped(const std::string& uri) {
    if (uri.starts_with("data:")) return uri;
    std::string escaped;
    for (const char letter : uri) {
        if (letter == '+') {
            escaped += "%2B";
        } else {
            escaped += letter == '\\' ? '/' : letter;
        }
    }
    return escaped;
}

Json CheckBuffers(const Value& buffers, Disk& disk) {
    Json checked = Json::array();
    std::size_t total = 0;
    for (const Value& buffer : buffers.Items()) {
        std::size_t length = buffer["byteLength"].Whole();
        std::string uri = Escaped(buffer["uri"].Text(""));
        const bool inChunk = uri.empty() && checked.empty() && !disk.chunk.empty();
        if (length == 0 || (uri.empty() && !inChunk && buffer["extensions"])) {
            uri = kAbsentUri;
            length = 1;
        } else if (uri.empty()) {
            buffer.Require(inChunk, "its data is missing: it has no uri, and is no binary chunk");
            uri = kChunkUri;
        }
        total += length;
        buffer.Require(total <= kMostBytes, "the buffers are over the limit of 2 GiB");
        disk.lengths.push_back(length);
        checked.push_back({{"uri", uri}, {"byteLength", length}});
    }
    return checked;
}

Json CheckView(const Value& view, const Value& buffers) {
    const std::size_t available = view["buffer"].In(buffers)["byteLength"].Whole();
    const std::size_t offset = view["byteOffset"].Whole(0);
    const std::size_t length = view["byteLength"].Whole();
    const std::size_t stride = view["byteStride"].Whole(0);
    view.Require(offset + length <= available, "it overruns its buffer: it ends at byte " +
                                                   std::to_string(offset + length) + " of " +
                                                   std::to_string(available));
    view["byteStride"].Require(stride <= 252 && stride % 4 == 0, "it must be a multiple of 4, up to 252");
    return {{"buffer", view["buffer"].Whole()}, {"byteOffset", offset}, {"byteLength", length}, {"byteStride", stride}};
}

std::size_t ComponentSize(const Value& type) {
    const std::uint32_t code = type.Whole();
    type.Require(code >= TINYGLTF_COMPONENT_TYPE_BYTE && code <= TINYGLTF_COMPONENT_TYPE_FLOAT &&
                     code != TINYGLTF_COMPONENT_TYPE_INT,
                 "there is no such type of component");
    return static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(code));
}

// `range` is an accessor, or one half of its sparse part.
Json CheckRange(const Value& range, const Value& views, std::size_t count, std::size_t size) {
    const Value view = range["bufferView"].In(views);
    const std::size_t stride = view["byteStride"].Whole(0);
    const std::size_t offset = range["byteOffset"].Whole(0);
    const std::size_t end = count == 0 ? offset : offset + (count - 1) * (stride > 0 ? stride : size) + size;
    const std::size_t available = view["byteLength"].Whole();
    range.Require(end <= available, "it overruns " + view.Place() + ": it ends at byte " + std::to_string(end) +
                                        " of " + std::to_string(available));
    return {{"bufferView", range["bufferView"].Whole()}, {"byteOffset", offset}};
}

Json CheckAccessor(const Value& accessor, const Value& views) {
    constexpr std::array<std::size_t, 7> kWidths{1, 2, 3, 4, 4, 9, 16};
    const std::size_t size =
        ComponentSize(accessor["componentType"]) *
        kWidths[accessor["type"].Choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"})];
    const std::size_t count = accessor["count"].Whole();
    Json checked = accessor["bufferView"] ? CheckRange(accessor, views, count, size) : Json::object();
    checked["count"] = count;
    checked["type"] = accessor["type"].Text();
    checked["componentType"] = accessor["componentType"].Whole();
    checked["normalized"] = accessor["normalized"].Flag(false);
    if (const Value sparse = accessor["sparse"]) {
        const std::size_t changed = sparse["count"].Whole();
        const Value indexType = sparse["indices"]["componentType"];
        checked["sparse"] = {{"count", changed},
                             {"indices", CheckRange(sparse["indices"], views, changed, ComponentSize(indexType))},
                             {"values", CheckRange(sparse["values"], views, changed, size)}};
        checked["sparse"]["indices"]["componentType"] = indexType.Whole();
    }
    return checked;
}

template <class Component>
double Decode(const unsigned char* bytes, bool normalized) {
    Component component;
    std::memcpy(&component, bytes, sizeof component);
    const auto number = static_cast<double>(component);
    return normalized ? std::max(number / static_cast<double>(std::numeric_limits<Component>::max()), -1.0) : number;
}

// Elements in a buffer view.
struct Elements {
    const unsigned char* first;
    std::size_t stride, componentSize;
    int type;
    bool normalized;

    [[nodiscard]] double Get(std::size_t element, std::size_t component) const {
        const unsigned char* bytes = first + element * stride + component * componentSize;
        switch (type) {
            case TINYGLTF_COMPONENT_TYPE_BYTE: return Decode<std::int8_t>(bytes, normalized);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return Decode<std::uint8_t>(bytes, normalized);
            case TINYGLTF_COMPONENT_TYPE_SHORT: return Decode<std::int16_t>(bytes, normalized);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return Decode<std::uint16_t>(bytes, normalized);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return Decode<std::uint32_t>(bytes, normalized);
            default: return Decode<float>(bytes, false);
        }
    }
};

bool IsUnsigned(int type) {
    return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE || type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

}  // namespace

Bytes ReadFile(const std::filesystem::path& path, std::size_t most) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) throw std::runtime_error(error.message());
    if (!std::filesystem::is_regular_file(status)) throw std::runtime_error("it is not a regular file");
    const std::size_t size = std::filesystem::file_size(path);
    if (std::min(size, most) == most && most >= kMostBytes) throw std::runtime_error("it is over the limit of 2 GiB");
    Bytes bytes(std::min(size, most));
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
        throw std::runtime_error("it cannot be read");
    return bytes;
}

Bytes ReadImage(const std::string& uri, const std::filesystem::path& folder, Paths& sources) {
    Disk disk{folder, sources};
    tinygltf::Model model;
    Json json;
    json["images"][0]["uri"] = Escaped(uri);
    return Load(std::move(json), disk, model) ? std::move(model.images.at(0).image) : Bytes();
}

Storage::Storage(const Value& root, const std::filesystem::path& folder, std::span<const unsigned char> chunk)
    : m_Accessors(root["accessors"]), m_Model(std::make_unique<tinygltf::Model>()) {
    const Value buffers = root["buffers"];
    const Value views = root["bufferViews"];
    Disk disk{folder, m_Sources, chunk};
    Json json;
    json["buffers"] = CheckBuffers(buffers, disk);
    for (const Value& view : views.Items()) json["bufferViews"].push_back(CheckView(view, buffers));
    for (const Value& accessor : m_Accessors.Items()) json["accessors"].push_back(CheckAccessor(accessor, views));
    if (Load(std::move(json), disk, *m_Model)) return;

    const Value buffer = buffers.At(m_Model->buffers.size());
    const std::string uri = buffer["uri"].Text("");
    if (uri.starts_with("data:")) buffer.Fail("its data URI is not byteLength bytes in base64");
    buffer.Fail("cannot read " + (uri.empty() ? "the binary chunk" : Quoted(uri)) + ": " + disk.fault);
}

Storage::~Storage() = default;

std::span<const unsigned char> Storage::Buffer(std::size_t index) const {
    const tinygltf::Buffer& buffer = m_Model->buffers[index];
    return std::span(buffer.data).first(buffer.uri == kAbsentUri ? 0 : buffer.data.size());
}

void Storage::Spend(const Value& place, std::size_t numbers) const {
    m_Spent += numbers;
    place.Require(m_Spent <= kMostNumbers,
                  "the file's meshes and animations are over the limit of 250,000,000 numbers");
}

template <class Number>
std::vector<Number> Storage::Read(const Value& index, std::size_t width) const {
    const Value place = index.In(m_Accessors);
    const tinygltf::Accessor& accessor = m_Model->accessors[index.Whole()];
    if (tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)) != static_cast<int>(width))
        index.Fail(place.Place() + " must have " + std::to_string(width) + " components in each element");
    if (std::is_integral_v<Number> && !IsUnsigned(accessor.componentType))
        index.Fail(place.Place() + " must hold unsigned integers");
    Spend(place, accessor.count * width);
    if (accessor.count == 0) return {};

    const auto elementsIn = [&](int viewIndex, std::size_t offset, int type, std::size_t count, bool normalized) {
        const tinygltf::BufferView& view = m_Model->bufferViews[viewIndex];
        const std::span<const unsigned char> buffer = Buffer(view.buffer);
        place.Require(!buffer.empty(), "its data is compressed, which is not supported");
        const auto size = static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(type));
        return Elements{buffer.data() + view.byteOffset + offset, view.byteStride > 0 ? view.byteStride : size * count,
                        size, type, normalized};
    };
    std::vector<Number> numbers(accessor.count * width);
    const auto copy = [&](const Elements& from, std::size_t source, std::size_t target) {
        for (std::size_t i = 0; i < width; ++i) {
            const double number = from.Get(source, i);
            if (!std::isfinite(number)) place.Fail("element " + std::to_string(target) + " is not finite");
            numbers[target * width + i] = static_cast<Number>(number);
        }
    };

    const int type = accessor.componentType;
    if (accessor.bufferView >= 0) {
        const Elements all = elementsIn(accessor.bufferView, accessor.byteOffset, type, width, accessor.normalized);
        for (std::size_t i = 0; i < accessor.count; ++i) copy(all, i, i);
    }
    if (!accessor.sparse.isSparse) return numbers;
    const auto& [indices, values] = std::tie(accessor.sparse.indices, accessor.sparse.values);
    const Elements targets = elementsIn(indices.bufferView, indices.byteOffset, indices.componentType, 1, false);
    const Elements changes = elementsIn(values.bufferView, values.byteOffset, type, width, accessor.normalized);
    Spend(place, accessor.sparse.count * width);
    for (int i = 0; i < accessor.sparse.count; ++i) {
        const double target = targets.Get(i, 0);
        place.Require(target >= 0 && target < static_cast<double>(accessor.count), "a sparse index is out of range");
        copy(changes, i, static_cast<std::size_t>(target));
    }
    return numbers;
}

template std::vector<float> Storage::Read(const Value&, std::size_t) const;
template std::vector<std::uint32_t> Storage::Read(const Value&, std::size_t) const;

}  // namespace cairn::gltf
