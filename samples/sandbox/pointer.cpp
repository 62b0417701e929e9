#include "sandbox/pointer.h"

#include "sandbox/press.h"

#include <algorithm>
#include <cmath>

namespace cairn::sandbox {
namespace {

/// A hand moves this many pixels in a click without meaning to.
constexpr float kClickSlop = 5;
constexpr float kDepthPerNotch = 1.05f;
constexpr float kLeastDepth = 0.5f;
/// The radius of the dot on the held point, over its depth: about four pixels.
constexpr float kDotSize = 0.004f;
constexpr Color kInk = Color::FromHex(0x20242B);

}  // namespace

void Pointer::Update(Engine& engine, Scene& scene, bool isOverPanel) {
    const Input& input = engine.GetInput();
    const Camera& camera = engine.GetCamera();
    const glm::vec3 ahead = glm::normalize(camera.target - camera.position);
    const Ray ray = camera.GetRay(input.GetCursor(), engine.GetSize());

    if (input.WasPressed(MouseButton::Left) && !isOverPanel) {
        LetGo();
        m_PressedAt = PressOrCursor(input);
        m_Grip = scene.Grab(camera.GetRay(m_PressedAt, engine.GetSize()));
        if (m_Grip) {
            m_Depth = glm::dot(m_Grip->GetPoint() - camera.position, ahead);
        } else {
            scene.OnClick(ray);
        }
    }
    if (!m_Grip) return;

    if (!input.IsDown(MouseButton::Left)) {
        const bool isClick = !IsDragging();
        LetGo();
        if (isClick) scene.OnClick(camera.GetRay(m_PressedAt, engine.GetSize()));
    } else if (IsDragging() || glm::distance(input.GetCursor(), m_PressedAt) > kClickSlop) {
        m_Depth = std::max(m_Depth * std::pow(kDepthPerNotch, input.GetScroll()), kLeastDepth);
        float reach = m_Depth / glm::dot(ray.direction, ahead);
        // The target slides along the ground instead of going under it.
        if (ray.direction.y < 0) reach = std::min(reach, ray.origin.y / -ray.direction.y);
        m_Target = ray.origin + reach * ray.direction;
    }
}

void Pointer::BeforeStep() {
    if (m_Target) m_Grip->Pull(*m_Target);
}

void Pointer::Draw(DrawList& list) const {
    if (!m_Target) return;
    list.AddSphere({m_Grip->GetPoint()}, kDotSize * m_Depth, kInk);
    list.AddLine(m_Grip->GetPoint(), *m_Target, kInk);
}

void Pointer::LetGo() {
    m_Grip.reset();
    m_Target.reset();
}

}  // namespace cairn::sandbox
