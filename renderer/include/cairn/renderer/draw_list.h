#pragma once

#include <cairn/renderer/color.h>
#include <cairn/renderer/mesh.h>
#include <cairn/renderer/picture.h>
#include <cairn/renderer/pose.h>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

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

/// All that one frame shows. Lengths are in metres, and everything is opaque but the overlay.
class DrawList {
public:
    /// One copy of a mesh, as the vertex shader reads it.
    struct Instance {
        glm::vec4 rotation;  ///< A quaternion as x, y, z, w, whichever order glm keeps.
        glm::vec3 position;
        glm::vec3 scale;
        Color color;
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
    void AddBox(const Pose& pose, const glm::vec3& halfExtents, Color color);
    void AddSphere(const Pose& pose, float radius, Color color);
    /// Along the pose's Y axis. `halfHeight` leaves out the caps.
    void AddCapsule(const Pose& pose, float radius, float halfHeight, Color color);
    /// An unlit line, one pixel wide, which meshes hide.
    void AddLine(const glm::vec3& from, const glm::vec3& to, Color color);
    void SetOverlay(Overlay overlay);
    /// Empties the list, and keeps its memory for a frame like the last.
    void Clear();

    /// In the order in which their meshes were first added. A batch may be empty.
    [[nodiscard]] std::span<const Batch> GetBatches() const { return m_Batches; }
    /// Two for each line.
    [[nodiscard]] std::span<const LineEnd> GetLineEnds() const { return m_LineEnds; }
    [[nodiscard]] const Overlay& GetOverlay() const { return m_Overlay; }

private:
    std::vector<Batch> m_Batches;
    std::unordered_map<const Mesh*, std::size_t> m_BatchOfMesh;
    std::vector<LineEnd> m_LineEnds;
    Overlay m_Overlay;
};

}  // namespace cairn
