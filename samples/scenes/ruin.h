// A glued structure for the sandbox, which draws its pieces wherever they end up.
#pragma once

#include <cairn/engine.h>

#include <memory>
#include <span>
#include <vector>

#include "sandbox/scene.h"

namespace cairn::sandbox {

class Ruin {
public:
    explicit Ruin(PhysicsSystem& physics) : m_Physics(physics) {}
    ~Ruin() {
        for (const std::shared_ptr<RigidBody>& body : GetBodies()) m_Physics.DestroyRigidBody(body);
    }
    Ruin(const Ruin&) = delete;
    Ruin& operator=(const Ruin&) = delete;

    /// Adds a box between two corners, in about so many pieces, with one colour on its surface and one within.
    void AddBlock(const glm::vec3& low, const glm::vec3& high, std::size_t count, Color skin, Color core) {
        BoxCollider box((high - low) / 2.0f);
        box.SetOffset((low + high) / 2.0f);
        for (Piece& piece : Fracture(box, {.count = count, .seed = static_cast<std::uint32_t>(m_Pieces.size())})) {
            const std::span<const std::uint32_t> indices = piece.mesh.indices;
            m_Looks.push_back({Faceted(piece.mesh, indices.first(3 * piece.outerTriangles)),
                               Faceted(piece.mesh, indices.subspan(3 * piece.outerTriangles)), skin, core});
            m_Pieces.push_back(std::move(piece));
        }
    }

    /// Makes one body of the blocks, which stands on the ground and is held by it.
    void Raise(const GlueSettings& glue) {
        const std::shared_ptr<RigidBody> body =
            m_Physics.CreateRigidBody({.collider = Assemble(m_Pieces),
                                       .type = BodyType::Static,
                                       .userData = reinterpret_cast<std::uintptr_t>(this)});
        body->SetDensity(2000);
        body->SetRestitution(0.05f);
        body->SetFriction(0.7f);
        body->Glue(glue);
    }

    void Draw(DrawList& list) const {
        for (const std::shared_ptr<RigidBody>& body : GetBodies()) {
            const std::shared_ptr<Collider> collider = body->GetCollider();
            const bool isCompound = collider->GetType() == ColliderType::Compound;
            for (const std::uint32_t number : body->GetPieceIndices()) {
                const Pose pose = DrawnPose(*body).Moved(isCompound ? m_Pieces[number].position : glm::vec3(0));
                const Looks& looks = m_Looks[number];
                list.AddMesh(looks.surface, pose, collider->GetScale(), looks.skin);
                list.AddMesh(looks.cuts, pose, collider->GetScale(), looks.core);
            }
        }
    }

private:
    struct Looks {
        std::shared_ptr<const Mesh> surface, cuts;
        Color skin, core;
    };

    /// Null for no triangles.
    static std::shared_ptr<const Mesh> Faceted(const TriangleMesh& mesh, std::span<const std::uint32_t> indices) {
        std::vector<Vertex> vertices;
        std::vector<std::uint32_t> order;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const auto corner = [&](std::size_t place) { return mesh.vertices[indices[i - i % 3 + place]]; };
            order.push_back(static_cast<std::uint32_t>(i));
            vertices.push_back(
                {corner(i % 3), glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)))});
        }
        return indices.empty() ? nullptr : std::make_shared<Mesh>(vertices, order, Finish::Matte);
    }

    /// A fragment inherits the user data of what it came from.
    [[nodiscard]] std::vector<std::shared_ptr<RigidBody>> GetBodies() const {
        std::vector<std::shared_ptr<RigidBody>> bodies = m_Physics.GetBodies();
        std::erase_if(bodies,
                      [&](const auto& body) { return body->GetUserData() != reinterpret_cast<std::uintptr_t>(this); });
        return bodies;
    }

    PhysicsSystem& m_Physics;
    std::vector<Piece> m_Pieces;
    std::vector<Looks> m_Looks;
};

}  // namespace cairn::sandbox
