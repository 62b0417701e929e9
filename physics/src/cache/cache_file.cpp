// docs/formats.md describes the file.
#include "cache/frames.h"
#include "core/atomic_file.h"
#include "core/attempt.h"
#include "core/bytes.h"
#include "core/in_file.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <mutex>

namespace cairn {
namespace detail {
namespace {

constexpr ByteFormat kIndexFormat{"CPTC", 1, "point cache"};
constexpr ByteFormat kFrameFormat{"CFRM", 1, "frame"};
constexpr std::uint64_t kHeadBytes = 16;   // of an envelope: its kind, version and length
constexpr std::uint64_t kFrameBytes = 32;  // with no pose and no id
constexpr std::uint64_t kMostIndexBytes = 32 + 8 * Recording::kMaxFrames;
constexpr std::uint64_t kMostFrameBytes = std::uint64_t{1} << 31;

struct PoseRecord {
    std::array<std::uint32_t, 2> body;
    std::array<float, 3> position;
    std::array<float, 4> rotation;  // x, y, z, w
};

std::vector<std::byte> Encode(const StoredFrame& frame, std::size_t number) {
    std::vector<PoseRecord> records;
    records.reserve(frame.changed.size());
    for (const auto& [body, p, q] : frame.changed)
        records.push_back({std::bit_cast<std::array<std::uint32_t, 2>>(body), {p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}});
    ByteWriter writer(kFrameFormat);
    writer.Write(static_cast<std::uint32_t>(number));
    writer.WriteArray(records);
    writer.WriteArray(frame.removed);
    return writer.Finish();
}

StoredFrame Decode(std::span<const std::byte> bytes, std::size_t number) {
    ByteReader reader(kFrameFormat, bytes);
    reader.Require(reader.Read<std::uint32_t>() == number, "it is another frame");
    StoredFrame frame;
    for (const auto& [body, p, q] : reader.ReadArray<PoseRecord>()) {
        const CachedPose pose{std::bit_cast<BodyId>(body), {p[0], p[1], p[2]}, {q[3], q[0], q[1], q[2]}};
        reader.Require(frame.changed.empty() || frame.changed.back().body < pose.body, "its ids are out of order");
        reader.Require(std::isfinite(p[0] + p[1] + p[2]) && std::abs(glm::length(pose.rotation) - 1) < 0.01f,
                       "a position is not finite, or a rotation is not of unit length");
        frame.changed.push_back(pose);
    }
    frame.removed = reader.ReadArray<BodyId>();
    reader.Require(std::ranges::is_sorted(frame.removed), "its ids are out of order");
    reader.Finish();
    return frame;
}

}  // namespace

void WriteCacheFile(const std::filesystem::path& path, float timeStep, std::span<const StoredFrame> frames) {
    InFile(path, "", [&] {
        std::vector<std::uint64_t> lengths;
        for (const auto& [changed, removed] : frames)
            lengths.push_back(kFrameBytes + changed.size() * sizeof(PoseRecord) + removed.size() * sizeof(BodyId));
        ByteWriter index(kIndexFormat);
        index.Write(timeStep);
        index.Write(static_cast<std::uint32_t>(kKeyInterval));
        index.WriteArray(lengths);

        AtomicFile file(path);
        file.Write(index.Finish());
        for (std::size_t number = 0; number < frames.size(); ++number) file.Write(Encode(frames[number], number));
        file.Commit();
    });
}

}  // namespace detail

class PointCacheFile::Reader {
public:
    explicit Reader(std::filesystem::path path) : m_Path(std::move(path)) {
        detail::InFile(m_Path, "", [&] {
            std::error_code error;
            const std::uint64_t size = std::filesystem::file_size(m_Path, error);  // only a regular file has one
            if (error) throw std::runtime_error(error.message());
            m_Stream.open(m_Path, std::ios::binary);
            ReadIndex(size);
        });
    }

    [[nodiscard]] std::size_t FrameCount() const { return m_Offsets.size() - 1; }

    std::vector<CachedPose> Frame(std::size_t frame) {
        const std::scoped_lock lock(m_Mutex);
        frame = std::min(frame, FrameCount() - 1);
        const std::size_t key = frame - frame % m_KeyInterval;
        if (m_KeyNumber != key) {
            m_Key = ReadFrame(key).changed;
            m_KeyNumber = key;
        }
        return frame == key ? m_Key : detail::Merged(m_Key, ReadFrame(frame));
    }

    float timeStep = 0;

private:
    std::vector<std::byte> Read(std::uint64_t offset, std::uint64_t size) {
        std::vector<std::byte> bytes(size);
        m_Stream.clear();
        m_Stream.seekg(static_cast<std::streamoff>(offset));
        if (!m_Stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
            throw std::runtime_error("it cannot be read");
        return bytes;
    }

    void ReadIndex(std::uint64_t size) {
        std::uint64_t length = 0;
        if (size >= detail::kHeadBytes) std::memcpy(&length, Read(8, sizeof length).data(), sizeof length);
        if (length < detail::kHeadBytes || length > detail::kMostIndexBytes) length = detail::kHeadBytes;
        const std::vector<std::byte> bytes = Read(0, std::min(length, size));
        detail::ByteReader reader(detail::kIndexFormat, bytes);
        timeStep = reader.Read<float>();
        m_KeyInterval = reader.Read<std::uint32_t>();
        const auto lengths = reader.ReadArray<std::uint64_t>();
        reader.Finish();
        reader.Require(timeStep > 0 && timeStep <= 1 && m_KeyInterval > 0 && !lengths.empty(),
                       "its index is not valid");

        m_Offsets.push_back(length);
        for (const std::uint64_t frameBytes : lengths) {
            reader.Require(frameBytes <= detail::kMostFrameBytes, "a frame is over the limit of 2 GiB");
            if (m_Offsets.back() + frameBytes > size)
                reader.Require(false, "it is truncated in frame " + std::to_string(FrameCount()));
            m_Offsets.push_back(m_Offsets.back() + frameBytes);
        }
        reader.Require(m_Offsets.back() == size, "it goes on after its last frame");
    }

    detail::StoredFrame ReadFrame(std::size_t frame) {
        const std::uint64_t offset = m_Offsets[frame];
        return detail::InFile(m_Path, "frame " + std::to_string(frame) + ", at byte " + std::to_string(offset) + ": ",
                              [&] { return detail::Decode(Read(offset, m_Offsets[frame + 1] - offset), frame); });
    }

    std::filesystem::path m_Path;
    std::vector<std::uint64_t> m_Offsets;  // of each frame, and of the end
    std::size_t m_KeyInterval = 1;

    std::mutex m_Mutex;
    std::ifstream m_Stream;
    std::optional<std::size_t> m_KeyNumber;
    std::vector<CachedPose> m_Key;
};

PointCacheFile::PointCacheFile(const std::filesystem::path& path) : m_Reader(std::make_unique<Reader>(path)) {}
PointCacheFile::~PointCacheFile() = default;

Result<PointCacheFile> PointCacheFile::TryOpen(const std::filesystem::path& path) {
    return detail::Attempt<PointCacheFile>([&] { return std::make_shared<PointCacheFile>(path); });
}

std::size_t PointCacheFile::GetFrameCount() const { return m_Reader->FrameCount(); }
float PointCacheFile::GetTimeStep() const { return m_Reader->timeStep; }
std::vector<CachedPose> PointCacheFile::GetFrame(std::size_t frame) const { return m_Reader->Frame(frame); }

Result<std::vector<CachedPose>> PointCacheFile::TryGetFrame(std::size_t frame) const {
    return detail::AttemptValue([&] { return GetFrame(frame); });
}

Result<std::vector<CachedPose>> PointCacheFile::TrySample(double time) const {
    return detail::AttemptValue([&] { return Sample(time); });
}

}  // namespace cairn
