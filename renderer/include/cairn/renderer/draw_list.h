#pragma once

#include <cairn/renderer/color.h>
#include <cairn/renderer/mesh.h>
#include <cairn/renderer/picture.h>
#include <cairn/renderer/pose.h>

#include <cairn/math.h>

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

struct ImDrawData;

namespace cairn {

/// Dear ImGui's output, drawn over the scene.
struct Overlay {
    const ImDrawData* drawData = nullptr;  ///< From ImGui::GetDrawData(). It must stay valid until the list is drawn.
    std::shared_ptr<const Picture> atlas;  ///< The font atlas, which is the one texture that the overlay can use.
};

/// Poses in the memory of the renderer's device, which meshes can be placed by. Each is 14 floats: a position and a
/// quaternion as x, y, z, w, and then a later such pair.
struct Anchors {
    std::uint64_t address = 0;          ///< A VkDeviceAddress.
    float blend = 1;                    ///< From 0 at the earlier pose to 1 at the later.
    std::shared_ptr<const void> owner;  ///< Held for as long as the device may read them.
};

/// Stands for the world, in DrawList::UseAnchor().
inline constexpr std::uint32_t kNoAnchor = ~0U;

/// All that one frame shows. Lengths are in metres, and everything is opaque but the overlay.
class DrawList {
public:
    /// One copy of a mesh, as the vertex shader reads it.
    struct Instance {
        glm::vec4 rotation;  ///< A quaternion as x, y, z, w, whichever order glm keeps.
        glm::vec3 position;
        glm::vec3 scale;
        Color color;
        std::uint32_t anchor;
    };
    /// Every copy of one mesh.
    struct Batch {
        std::shared_ptr<const Mesh> mesh;
        std::vector<Instance> instances;
    };
    /// One end of a line.
    struct LineEnd {
        glm::vec3 position;
        Color color;
    };

    /// Scales a mesh by positive factors along its own axes, and places it. A null mesh draws nothing.
    void AddMesh(const std::shared_ptr<const Mesh>& mesh, const Pose& pose, const glm::vec3& scale, Color color);
    /// A box about the pose.
    void AddBox(const Pose& pose, const glm::vec3& halfExtents, Color color);
    /// A ball about the pose, marked so that its spin shows.
    void AddSphere(const Pose& pose, float radius, Color color);
    /// Along the pose's Y axis. `halfHeight` leaves out the caps.
    void AddCapsule(const Pose& pose, float radius, float halfHeight, Color color);
    /// An unlit line, one pixel wide, which meshes hide.
    void AddLine(const glm::vec3& from, const glm::vec3& to, Color color);
    /// What to draw over the scene.
    void SetOverlay(Overlay overlay);
    /// The poses that UseAnchor() picks from.
    void SetAnchors(Anchors anchors);
    /// Makes the poses of the meshes that are added next relative to that one of the anchors, or with kNoAnchor to
    /// the world.
    void UseAnchor(std::uint32_t index) { m_Anchor = index; }
    /// Empties the list, and keeps its memory for a frame like the last.
    void Clear();

    /// In the order in which their meshes were first added. A batch may be empty.
    [[nodiscard]] std::span<const Batch> GetBatches() const { return m_Batches; }
    /// Two for each line.
    [[nodiscard]] std::span<const LineEnd> GetLineEnds() const { return m_LineEnds; }
    /// These two are as they were set.
    [[nodiscard]] const Overlay& GetOverlay() const { return m_Overlay; }
    [[nodiscard]] const Anchors& GetAnchors() const { return m_Anchors; }

private:
    std::vector<Batch> m_Batches;
    std::unordered_map<const Mesh*, std::size_t> m_BatchOfMesh;
    std::vector<LineEnd> m_LineEnds;
    Overlay m_Overlay;
    Anchors m_Anchors;
    std::uint32_t m_Anchor = kNoAnchor;
};

}  // namespace cairn
