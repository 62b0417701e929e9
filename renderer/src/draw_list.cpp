#include <cairn/renderer/draw_list.h>

#include <utility>

namespace cairn {

using detail::Drawing;

Drawing& Drawing::Of(DrawList& list) { return list.m_Drawing; }
const Drawing& Drawing::Of(const DrawList& list) { return list.m_Drawing; }

void DrawList::AddMesh(const std::shared_ptr<const Mesh>& mesh, const Pose& pose, const glm::vec3& scale, Color color) {
    if (!mesh) return;
    const auto [entry, isNew] = m_Drawing.batchOfMesh.try_emplace(mesh.get(), m_Drawing.batches.size());
    if (isNew) m_Drawing.batches.push_back({mesh, {}});
    const glm::quat& q = pose.rotation;
    m_Drawing.batches[entry->second].instances.push_back(
        {{q.x, q.y, q.z, q.w}, pose.position, scale, color, m_Drawing.anchor});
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
    m_Drawing.lineEnds.push_back({from, color});
    m_Drawing.lineEnds.push_back({to, color});
}

void DrawList::SetOverlay(Overlay overlay) { m_Drawing.overlay = std::move(overlay); }

void DrawList::Clear() {
    if (std::erase_if(m_Drawing.batches, [](const Drawing::Batch& batch) { return batch.instances.empty(); }) > 0) {
        m_Drawing.batchOfMesh.clear();
        for (std::size_t i = 0; i < m_Drawing.batches.size(); ++i)
            m_Drawing.batchOfMesh[m_Drawing.batches[i].mesh.get()] = i;
    }
    for (Drawing::Batch& batch : m_Drawing.batches) batch.instances.clear();
    m_Drawing.lineEnds.clear();
    m_Drawing.overlay = {};
    m_Drawing.anchors = {};
    m_Drawing.anchor = detail::kNoAnchor;
}

}  // namespace cairn
