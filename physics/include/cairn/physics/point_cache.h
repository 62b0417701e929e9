#pragma once

#include <cairn/physics/body_id.h>
#include <cairn/physics/result.h>

#include <cairn/math.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace cairn {

class PhysicsSystem;

/// Where a body's origin was in one frame.
struct CachedPose {
    BodyId body = BodyId::None;                       ///< As it was in the system.
    glm::vec3 position{0};                            ///< In metres.
    glm::quat rotation = glm::identity<glm::quat>();  ///< A unit quaternion.

    bool operator==(const CachedPose&) const = default;
};

/// The pose of each body in each frame, to play back without simulating. Frames are one step apart, and there is
/// always one. A frame or a time beyond either end stands for that end.
class Recording {
public:
    /// That one recording holds.
    static constexpr std::size_t kMaxFrames = 10'000'000;

    virtual ~Recording() = default;
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    /// Frame 0 included.
    [[nodiscard]] virtual std::size_t GetFrameCount() const = 0;
    /// Between frames, in seconds.
    [[nodiscard]] virtual float GetTimeStep() const = 0;
    /// The bodies that existed in that frame, in order of id.
    [[nodiscard]] virtual std::vector<CachedPose> GetFrame(std::size_t frame) const = 0;

    /// None if the body did not exist then.
    [[nodiscard]] std::optional<CachedPose> GetPose(std::size_t frame, BodyId body) const;
    /// The bodies of the last frame at or before this time, in seconds, blended toward the next.
    [[nodiscard]] std::vector<CachedPose> Sample(double time) const;

private:
    friend class PointCache;
    friend class PointCacheFile;
    Recording() = default;
};

/// Simulates a world and records it. The system must outlive it. Frame 0 is the world as it stands when this is made.
class PointCache final : public Recording {
public:
    /// Takes a snapshot every so many frames, to resume from. With 0 it takes none, and cannot go back.
    explicit PointCache(PhysicsSystem& physics, std::size_t snapshotInterval = 60);
    ~PointCache() override;

    [[nodiscard]] std::size_t GetFrameCount() const override;
    [[nodiscard]] float GetTimeStep() const override;
    [[nodiscard]] std::vector<CachedPose> GetFrame(std::size_t frame) const override;

    /// Runs before the step that leads to each frame, also when that is run again, and must then do the same again.
    void SetScript(std::function<void(std::size_t frame)> script);

    // These three return false if they could not do it: the frame is past kMaxFrames, there is no snapshot to go back
    // to, or they were called from within a step.

    /// Simulates whichever frames up to this one are not recorded yet, going on from the last that is.
    bool Bake(std::size_t lastFrame);
    /// Puts the whole world in the state that it had in this frame, from the snapshot before it. It bakes if need be.
    bool Seek(std::size_t frame);
    /// Seeks, lets `change` edit the world, and forgets all later frames. Earlier ones are untouched.
    bool Edit(std::size_t frame, const std::function<void()>& change);
    /// The frame that the world was last left at.
    [[nodiscard]] std::size_t GetCurrentFrame() const;

    /// Writes the frames, whole or not at all. Throws std::runtime_error, which names the file.
    void Save(const std::filesystem::path& path) const;
    /// The same, but it returns the error.
    [[nodiscard]] Result<void> TrySave(const std::filesystem::path& path) const;

private:
    class State;
    std::unique_ptr<State> m_State;
};

/// What PointCache::Save() wrote. It keeps the file open, and reads and checks a frame only when that is asked for.
///
/// For a damaged or newer file, whichever function meets the fault throws a std::runtime_error of one line, which names
/// the file and the place. Any number of threads may read at once.
class PointCacheFile final : public Recording {
public:
    /// Reads the index.
    explicit PointCacheFile(const std::filesystem::path& path);
    /// As the constructor, but it returns the error.
    [[nodiscard]] static Result<PointCacheFile> TryOpen(const std::filesystem::path& path);
    ~PointCacheFile() override;

    [[nodiscard]] std::size_t GetFrameCount() const override;
    [[nodiscard]] float GetTimeStep() const override;
    [[nodiscard]] std::vector<CachedPose> GetFrame(std::size_t frame) const override;
    /// The same, but it returns the error.
    [[nodiscard]] Result<std::vector<CachedPose>> TryGetFrame(std::size_t frame) const;
    /// As Sample(), but it returns the error.
    [[nodiscard]] Result<std::vector<CachedPose>> TrySample(double time) const;

private:
    class Reader;
    std::unique_ptr<Reader> m_Reader;
};

}  // namespace cairn
