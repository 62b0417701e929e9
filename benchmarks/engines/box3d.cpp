#include "referee/program.h"

#include <box3d/box3d.h>

#include <deque>

namespace referee {
namespace {

b3Vec3 To(vec3 v) { return {v.x, v.y, v.z}; }
vec3 From(b3Vec3 v) { return {v.x, v.y, v.z}; }

using Built = std::variant<b3Sphere, b3BoxHull, b3Capsule, b3HullData*, b3MeshData*>;

Built Build(const Sphere& s) { return b3Sphere{{0, 0, 0}, s.radius}; }
Built Build(const Box& s) { return b3MakeBoxHull(s.halfExtents.x, s.halfExtents.y, s.halfExtents.z); }
Built Build(const Capsule& s) { return b3Capsule{{0, -s.halfHeight, 0}, {0, s.halfHeight, 0}, s.radius}; }

Built Build(const Hull& s) {
    const int count = int(s.points.size());
    return b3CreateHull(reinterpret_cast<const b3Vec3*>(s.points.data()), count, count);
}

/// Takes a copy, because Box3D asks for pointers that are not const.
Built Build(Mesh s) {
    b3MeshDef def{};
    def.vertices = reinterpret_cast<b3Vec3*>(s.vertices.data());
    def.indices = reinterpret_cast<std::int32_t*>(s.indices.data());
    def.vertexCount = int(s.vertices.size());
    def.triangleCount = int(s.indices.size() / 3);
    def.identifyEdges = true;
    return b3CreateMesh(&def, nullptr, 0);
}

class Box3dWorld final : public World {
public:
    explicit Box3dWorld(const Options& options) {
        b3WorldDef def = b3DefaultWorldDef();
        def.gravity = To(options.gravity);
        def.enableSleep = options.sleeping;
        def.workerCount = options.threads;
        m_World = b3CreateWorld(&def);
    }
    ~Box3dWorld() override { b3DestroyWorld(m_World); }

    ShapeIndex AddShape(const Shape& shape) override {
        m_Shapes.push_back(std::visit([](const auto& kind) { return Build(kind); }, shape));
        return m_Shapes.size() - 1;
    }

    BodyIndex AddBody(const Body& body) override {
        b3BodyDef def = b3DefaultBodyDef();
        def.type = body.mass > 0 ? b3_dynamicBody : b3_staticBody;
        def.position = To(body.position);
        def.rotation = {{body.rotation.x, body.rotation.y, body.rotation.z}, body.rotation.w};
        def.isBullet = body.continuous;
        const b3BodyId id = b3CreateBody(m_World, &def);
        b3ShapeDef s = b3DefaultShapeDef();
        s.baseMaterial.friction = body.friction;
        s.baseMaterial.restitution = body.restitution;
        const b3ShapeId shape =
            std::visit(Overloaded{[&](const b3Sphere& g) { return b3CreateSphereShape(id, &s, &g); },
                                  [&](const b3BoxHull& g) { return b3CreateHullShape(id, &s, &g.base); },
                                  [&](const b3Capsule& g) { return b3CreateCapsuleShape(id, &s, &g); },
                                  [&](b3HullData* g) { return b3CreateHullShape(id, &s, g); },
                                  [&](b3MeshData* g) { return b3CreateMeshShape(id, &s, g, {1, 1, 1}); }},
                       m_Shapes[body.shape]);
        if (body.mass > 0) {
            b3Shape_SetDensity(shape, s.density * body.mass / b3Body_GetMass(id), true);
            b3Body_SetLinearVelocity(id, To(body.velocity));
            b3Body_SetAngularVelocity(id, To(body.spin));
        }
        m_Bodies.push_back(id);
        return m_Bodies.size() - 1;
    }

    void RemoveBody(BodyIndex body) override { b3DestroyBody(m_Bodies[body]); }

    void AddBallJoint(BodyIndex a, BodyIndex b, vec3 pivot) override {
        b3SphericalJointDef def = b3DefaultSphericalJointDef();
        def.base.bodyIdA = m_Bodies[a];
        def.base.bodyIdB = m_Bodies[b];
        def.base.localFrameA.p = b3Body_GetLocalPoint(m_Bodies[a], To(pivot));
        def.base.localFrameB.p = b3Body_GetLocalPoint(m_Bodies[b], To(pivot));
        b3CreateSphericalJoint(m_World, &def);
    }

    void Step() override { b3World_Step(m_World, kStep, 4); }
    void ApplyImpulse(BodyIndex body, vec3 impulse) override {
        b3Body_ApplyLinearImpulseToCenter(m_Bodies[body], To(impulse), true);
    }

    State Get(BodyIndex body) override {
        const b3BodyId id = m_Bodies[body];
        const b3Quat q = b3Body_GetRotation(id);
        return {From(b3Body_GetPosition(id)), quat{q.s, q.v.x, q.v.y, q.v.z}, From(b3Body_GetLinearVelocity(id)),
                From(b3Body_GetAngularVelocity(id))};
    }

    std::optional<float> Raycast(vec3 origin, vec3 direction, float maxDistance) override {
        const b3RayResult r =
            b3World_CastRayClosest(m_World, To(origin), To(direction * maxDistance), b3DefaultQueryFilter());
        return r.hit ? std::optional(r.fraction * maxDistance) : std::nullopt;
    }

private:
    b3WorldId m_World;
    std::deque<Built> m_Shapes;
    std::vector<b3BodyId> m_Bodies;
};

}  // namespace
}  // namespace referee

int main(int argc, char** argv) {
    return referee::RunProgram(
        argc, argv, [](referee::Trial& trial) { return std::make_unique<referee::Box3dWorld>(trial.options); });
}
