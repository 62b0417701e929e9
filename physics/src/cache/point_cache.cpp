#include <cairn/physics/point_cache.h>

#include "cache/frames.h"
#include "core/attempt.h"

#include <cairn/physics/physics_system.h>

#include <algorithm>
#include <map>
#include <utility>

namespace cairn {

class PointCache::State {
public:
    State(PhysicsSystem& physics, std::size_t snapshotInterval)
        : timeStep(physics.GetSettings().fixedTimeStep), m_Physics(physics), m_Interval(snapshotInterval) {
        Branch();
    }

    bool Seek(std::size_t frame) {
        if (frame >= kMaxFrames) return false;
        // A snapshot may hold an edit, so the way to a frame must not step past one.
        const auto after = m_Snapshots.upper_bound(frame);
        const bool hasSnapshot = after != m_Snapshots.begin();
        if (!IsWhereLeft() || current > frame || (hasSnapshot && std::prev(after)->first > current)) {
            if (!hasSnapshot || !m_Physics.RestoreSnapshot(std::prev(after)->second)) return false;
            current = std::prev(after)->first;
            Leave();
        }
        while (current < frame) {
            if (!Advance()) return false;
        }
        return true;
    }

    // Makes the world as it stands the current frame, and the last.
    void Branch() {
        frames.resize(current);
        m_Snapshots.erase(m_Snapshots.lower_bound(current), m_Snapshots.end());
        Record(true);
        Leave();
    }

    // A body that has been moved, pushed, made or destroyed since the world was left is taken for an edit there.
    void NoticeEdits() {
        if (IsWhereLeft() && m_Physics.GetStateHash() != m_Hash) Branch();
    }

    void Leave() {
        m_Steps = m_Physics.GetStats().steps;
        m_Hash = m_Physics.GetStateHash();
    }

    const float timeStep;
    std::vector<detail::StoredFrame> frames;
    std::size_t current = 0;
    std::function<void(std::size_t)> script;

private:
    [[nodiscard]] bool IsWhereLeft() const { return m_Physics.GetStats().steps == m_Steps; }

    bool Advance() {
        const std::uint64_t before = std::exchange(m_Steps, ~std::uint64_t{0});  // the place is lost if this throws
        if (script) script(current + 1);
        m_Physics.Step();
        if (m_Physics.GetStats().steps != before + 1) return false;
        if (++current == frames.size()) Record(false);
        Leave();
        return true;
    }

    void Record(bool edited) {
        std::vector<CachedPose> poses;
        for (const auto& body : m_Physics.GetBodies())
            poses.push_back({body->GetId(), body->GetPosition(), body->GetRotation()});
        std::ranges::sort(poses, {}, &CachedPose::body);
        const std::size_t key = current - current % detail::kKeyInterval;
        frames.push_back(key == current ? detail::Difference({}, poses)
                                        : detail::Difference(frames[key].changed, poses));
        if (m_Interval > 0 && (edited || current % m_Interval == 0)) m_Snapshots[current] = m_Physics.SaveSnapshot();
    }

    PhysicsSystem& m_Physics;
    std::size_t m_Interval;
    std::map<std::size_t, Snapshot> m_Snapshots;  // by frame
    std::uint64_t m_Steps = 0, m_Hash = 0;        // of the world, as it was left at `current`
};

PointCache::PointCache(PhysicsSystem& physics, std::size_t snapshotInterval)
    : m_State(std::make_unique<State>(physics, snapshotInterval)) {}
PointCache::~PointCache() = default;

std::size_t PointCache::GetFrameCount() const { return m_State->frames.size(); }
float PointCache::GetTimeStep() const { return m_State->timeStep; }
std::size_t PointCache::GetCurrentFrame() const { return m_State->current; }
void PointCache::SetScript(std::function<void(std::size_t)> script) { m_State->script = std::move(script); }

std::vector<CachedPose> PointCache::GetFrame(std::size_t frame) const {
    const std::vector<detail::StoredFrame>& frames = m_State->frames;
    frame = std::min(frame, frames.size() - 1);
    return detail::Merged(frames[frame - frame % detail::kKeyInterval].changed, frames[frame]);
}

bool PointCache::Bake(std::size_t lastFrame) {
    m_State->NoticeEdits();
    return lastFrame < GetFrameCount() || m_State->Seek(lastFrame);
}

bool PointCache::Seek(std::size_t frame) {
    m_State->NoticeEdits();
    return m_State->Seek(frame);
}

bool PointCache::Edit(std::size_t frame, const std::function<void()>& change) {
    if (!Seek(frame)) return false;
    if (change) change();
    m_State->Branch();
    return true;
}

void PointCache::Save(const std::filesystem::path& path) const {
    detail::WriteCacheFile(path, m_State->timeStep, m_State->frames);
}

Result<void> PointCache::TrySave(const std::filesystem::path& path) const {
    return detail::AttemptValue([&] { Save(path); });
}

}  // namespace cairn
