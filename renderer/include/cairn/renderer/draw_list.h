#pragma once

#include <cairn/pose.h>
#include <cairn/renderer/color.h>
#include <cairn/renderer/mesh.h>
#include <cairn/renderer/picture.h>

#include <cairn/math.h>

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

struct ImDrawData;

namespace cairn {

/// Dear ImGui's output, drawn over the scene.
struct Overlay {
    const ImDrawData* drawData = nullptr;  ///< From ImGui::GetDrawData(). It must stay valid until the list is drawn.
    std::shared_ptr<const Picture> atlas;  ///< The font atlas, which is the one texture that the overlay can use.
};

class DrawList;

namespace detail {

// Poses in the memory of the renderer's device, which meshes can be placed by. Each is a VulkanPose.
struct Anchors {
    std::uint64_t address = 0;          // a VkDeviceAddress
    float blend = 1;                    // from 0 at the earlier pose to 1 at the later
    std::shared_ptr<const void> owner;  // held for as long as the device may read them
};

inline constexpr std::uint32_t kNoAnchor = ~0U;

// What a DrawList holds.
struct Drawing {
    // One copy of a mesh, as the vertex shader reads it.
    struct Instance {
        glm::vec4 rotation;  // a quaternion as x, y, z, w, whichever order glm keeps
        glm::vec3 position;
        glm::vec3 scale;
        Color color;
        std::uint32_t anchor;
    };
    // Every copy of one mesh. There may be none.
    struct Batch {
        std::shared_ptr<const Mesh> mesh;
        std::vector<Instance> instances;
    };
    struct LineEnd {
        glm::vec3 position;
        Color color;
    };

    static Drawing& Of(DrawList& list);
    static const Drawing& Of(const DrawList& list);

    std::vector<Batch> batches;  // in the order in which their meshes were first added
    std::unordered_map<const Mesh*, std::size_t> batchOfMesh;
    std::vector<LineEnd> lineEnds;  // two for each line
    Overlay overlay;
    Anchors anchors;
    std::uint32_t anchor = kNoAnchor;  // that the next meshes are placed by
};

}  // namespace detail

/// All that one frame shows. Lengths are in metres, and everything is opaque but the overlay.
class DrawList {
public:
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
    /// Empties the list, and keeps its memory for a frame like the last.
    void Clear();

private:
    friend detail::Drawing;
    detail::Drawing m_Drawing;
};

}  // namespace cairn
