// Bullet's default world runs on one thread, whatever Options::threads says.
#include "referee/program.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <btBulletDynamicsCommon.h>

namespace referee {
namespace {

btVector3 To(vec3 v) { return {v.x, v.y, v.z}; }
vec3 From(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

/// With btGenerateInternalEdgeInfo, Bullet's counterpart of Box3D's identifyEdges and Jolt's active edges.
bool SmoothEdges(btManifoldPoint& point, const btCollisionObjectWrapper* a, int /*partA*/, int /*indexA*/,
                 const btCollisionObjectWrapper* b, int part, int index) {
    btAdjustInternalEdgeContacts(point, b, a, part, index);
    return true;
}

btCollisionShape* Build(const Sphere& s) { return new btSphereShape(s.radius); }
btCollisionShape* Build(const Box& s) { return new btBoxShape(To(s.halfExtents)); }
btCollisionShape* Build(const Capsule& s) { return new btCapsuleShape(s.radius, 2 * s.halfHeight); }
btCollisionShape* Build(const Hull& s) {
    return new btConvexHullShape(&s.points[0].x, int(s.points.size()), sizeof(vec3));
}

btCollisionShape* Build(const Mesh& s) {
    auto* mesh = new btTriangleMesh;
    const auto corner = [&](std::size_t i) { return To(s.vertices[s.indices[i]]); };
    for (std::size_t i = 0; i < s.indices.size(); i += 3) mesh->addTriangle(corner(i), corner(i + 1), corner(i + 2));
    auto* built = new btBvhTriangleMeshShape(mesh, true);
    auto* edges = new btTriangleInfoMap;
    btGenerateInternalEdgeInfo(built, edges);
    built->setTriangleInfoMap(edges);
    gContactAddedCallback = SmoothEdges;
    return built;
}

/// Shapes, bodies and joints live until the process ends.
class BulletWorld final : public World {
public:
    explicit BulletWorld(const Options& options) : m_Sleeping(options.sleeping) {
        m_World.setGravity(To(options.gravity));
    }

    ShapeIndex AddShape(const Shape& shape) override {
        m_Shapes.push_back(std::visit([](const auto& kind) { return Build(kind); }, shape));
        return m_Shapes.size() - 1;
    }

    BodyIndex AddBody(const Body& body) override {
        btCollisionShape* shape = m_Shapes[body.shape];
        btVector3 inertia{0, 0, 0};
        if (body.mass > 0) shape->calculateLocalInertia(body.mass, inertia);
        auto* b = new btRigidBody(body.mass, nullptr, shape, inertia);
        b->setCenterOfMassTransform(
            btTransform({body.rotation.x, body.rotation.y, body.rotation.z, body.rotation.w}, To(body.position)));
        b->setLinearVelocity(To(body.velocity));
        b->setAngularVelocity(To(body.spin));
        b->setFriction(std::sqrt(body.friction));  // Bullet multiplies the two bodies' values.
        b->setRestitution(std::sqrt(body.restitution));
        if (body.mass > 0 && !m_Sleeping) b->setActivationState(DISABLE_DEACTIVATION);
        if (shape->isConcave())
            b->setCollisionFlags(b->getCollisionFlags() | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
        if (body.continuous) {
            btVector3 low, high;
            shape->getAabb(btTransform::getIdentity(), low, high);
            b->setCcdMotionThreshold(high[high.minAxis()]);
            b->setCcdSweptSphereRadius(0.8f * high[high.minAxis()]);
        }
        m_World.addRigidBody(b);
        m_Bodies.push_back(b);
        return m_Bodies.size() - 1;
    }

    void RemoveBody(BodyIndex body) override { m_World.removeRigidBody(m_Bodies[body]); }

    void AddBallJoint(BodyIndex a, BodyIndex b, vec3 pivot) override {
        const auto local = [&](BodyIndex i) { return m_Bodies[i]->getWorldTransform().invXform(To(pivot)); };
        m_World.addConstraint(new btPoint2PointConstraint(*m_Bodies[a], *m_Bodies[b], local(a), local(b)), true);
    }

    void Step() override { m_World.stepSimulation(kStep, 0); }

    void ApplyImpulse(BodyIndex body, vec3 impulse) override {
        m_Bodies[body]->activate();
        m_Bodies[body]->applyCentralImpulse(To(impulse));
    }

    State Get(BodyIndex body) override {
        const btRigidBody& b = *m_Bodies[body];
        const btQuaternion q = b.getOrientation();
        return {From(b.getCenterOfMassPosition()), quat{q.w(), q.x(), q.y(), q.z()}, From(b.getLinearVelocity()),
                From(b.getAngularVelocity())};
    }

    std::optional<float> Raycast(vec3 origin, vec3 direction, float maxDistance) override {
        const btVector3 from = To(origin), to = To(origin + direction * maxDistance);
        btCollisionWorld::ClosestRayResultCallback hit(from, to);
        m_World.rayTest(from, to, hit);
        return hit.hasHit() ? std::optional(hit.m_closestHitFraction * maxDistance) : std::nullopt;
    }

private:
    btDefaultCollisionConfiguration m_Configuration;
    btCollisionDispatcher m_Dispatcher{&m_Configuration};
    btDbvtBroadphase m_Broadphase;
    btSequentialImpulseConstraintSolver m_Solver;
    btDiscreteDynamicsWorld m_World{&m_Dispatcher, &m_Broadphase, &m_Solver, &m_Configuration};
    std::vector<btCollisionShape*> m_Shapes;
    std::vector<btRigidBody*> m_Bodies;
    bool m_Sleeping;
};

}  // namespace
}  // namespace referee

int main(int argc, char** argv) {
    return referee::RunProgram(
        argc, argv, [](referee::Trial& trial) { return std::make_unique<referee::BulletWorld>(trial.options); });
}
