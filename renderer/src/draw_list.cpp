#include <cairn/renderer/draw_list.h>

#include <utility>

namespace cairn {

void DrawList::AddMesh(const std::shared_ptr<const Mesh>& mesh, const Pose& pose, const glm::vec3& scale, Color color) {
    if (!mesh) return;
    const auto [entry, isNew] = m_BatchOfMesh.try_emplace(mesh.get(), m_Batches.size());
    if (isNew) m_Batches.push_back({mesh, {}});
    const glm::quat& q = pose.rotation;
    m_Batches[entry->second].instances.push_back({{q.x, q.y, q.z, q.w}, pose.position, scale, color, m_Anchor});
}

void DrawList::AddBox(const Pose& pose, const glm::vec3& halfExtents, Color color) {
    AddMesh(Mesh::Cube(), pose, halfExtents, color);
}

void DrawList::AddSphere(const Pose& pose, float radius, Color color) {
    AddMesh(Mesh::Sphere(), pose, glm::vec3(radius), color);
}

// Three shared meshes, so that capsules of all proportions are instanced together.
void DrawList::AddCapsule(const Pose& pose, float radius, float halfHeight, Color color) {
    AddSphere(pose.Moved({0, halfHeight, 0}), radius, color);
    if (halfHeight <= 0) return;
    AddSphere(pose.Moved({0, -halfHeight, 0}), radius, color);
    AddMesh(Mesh::Tube(), pose, {radius, halfHeight, radius}, color);
}

void DrawList::AddLine(const glm::vec3& from, const glm::vec3& to, Color color) {
    m_LineEnds.push_back({from, color});
    m_LineEnds.push_back({to, color});
}

void DrawList::SetOverlay(Overlay overlay) { m_Overlay = std::move(overlay); }

void DrawList::SetAnchors(Anchors anchors) { m_Anchors = std::move(anchors); }

void DrawList::Clear() {
    if (std::erase_if(m_Batches, [](const Batch& batch) { return batch.instances.empty(); }) > 0) {
        m_BatchOfMesh.clear();
        for (std::size_t i = 0; i < m_Batches.size(); ++i) m_BatchOfMesh[m_Batches[i].mesh.get()] = i;
    }
    for (Batch& batch : m_Batches) batch.instances.clear();
    m_LineEnds.clear();
    m_Overlay = {};
    m_Anchors = {};
    m_Anchor = kNoAnchor;
}

}  // namespace cairn
