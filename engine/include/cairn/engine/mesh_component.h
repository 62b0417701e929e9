#pragma once

#include <cairn/engine/component.h>
#include <cairn/engine/entity.h>

#include <memory>
#include <utility>

namespace cairn {

/// Draws a mesh at its entity's pose.
class MeshComponent : public Component {
public:
    /// `scale` stretches the mesh along its own axes.
    MeshComponent(std::shared_ptr<const Mesh> mesh, Color color, const glm::vec3& scale = glm::vec3(1))
        : m_Mesh(std::move(mesh)), m_Color(color), m_Scale(scale) {}

    /// The colour of the whole mesh.
    void SetColor(Color color) { m_Color = color; }

    /// Draws the mesh at the entity's pose.
    void Render(DrawList& list) override { list.AddMesh(m_Mesh, GetEntity().GetPose(), m_Scale, m_Color); }

private:
    std::shared_ptr<const Mesh> m_Mesh;
    Color m_Color;
    glm::vec3 m_Scale;
};

}  // namespace cairn
