// The monkey's calls on the world as a whole, and on what it holds beside bodies and joints.
#include "physics/hardening/monkey.h"
#include "support/soundness.h"

#include <array>
#include <stdexcept>

namespace cairn::test {

namespace {

// A user's effector, which says whatever it is told to.
class Gust final : public Effector {
public:
    explicit Gust(const EffectorLoad& load) : Effector(Timing::Steady), m_Load(load) {}

    void SetLoad(const EffectorLoad& load) {
        m_Load = load;
        NotifyChanged();
    }

    [[nodiscard]] EffectorLoad Evaluate(const EffectorTarget& target) const override {
        EffectorLoad load = m_Load;
        load.force *= target.GetAreaFacing(load.flow);
        return load;
    }

private:
    EffectorLoad m_Load;
};

}  // namespace

void Monkey::Act() {
    switch (Below(28)) {
        case 0: try { return OneIn(4) ? UseMeshTools() : Keep(m_Colliders, MakeCollider());
            } catch (const std::invalid_argument& error) {
                EXPECT_STRNE(error.what(), "");
            }
            return;
        case 1: return EditCollider();
        case 2:
        case 3: return AddBody();
        case 4: return m_Physics.DestroyRigidBody(OneIn(20) ? nullptr : AnyBody());
        case 5:
        case 6: return MoveBody(*AnyBody());
        case 7:
        case 8: return WeighBody(*AnyBody());
        case 9: return FlagBody(*AnyBody());
        case 10: return AddJoint();
        case 11: return EditJoint();
        case 12: return EditParticles();
        case 13: return EditCharacter();
        case 14: return EditEffectors();
        case 15: return Query();
        case 16: return EditWorld();
        case 17: return SaveOrRestore();
        case 18: return ReadBody();
        case 19: return ReadOthers();
        case 20: return ReadWorld();
        case 21: return OneIn(3) ? Bake() : UseFiles();
        default: return Advance();
    }
}

void Monkey::EditParticles() {
    const ParticleSettings settings{Number(0.02f, 0.1f), Number(0, 1), Number(0, 1), Number(0, 2), OneIn(2)};
    if (m_Particles.empty() || (m_Physics.GetStats().particleSystems < 2 && OneIn(3)))
        m_Particles.push_back(m_Physics.CreateParticleSystem(settings));
    const std::shared_ptr<ParticleSystem> system = OneIn(4) ? Pick(m_Particles) : m_Particles.back();
    const std::uint32_t count = system->GetParticleCount();
    const std::array picks{Index(count), Index(count), Index(count), Index(system->GetSpringCount())};
    const ParticleSpring spring{Number(10, 2000), Number(0, 2), OneIn(3) ? Number(1, 50) : kUnlimited};
    const vec3 place = Place();
    const float mass = Number(0.05f, 1);
    switch (count == 0 ? Below(2) : Below(17)) {
        case 0: return void(system->AddRope({place, place + Vector(1), Index(6), Number(0, 3), mass, spring}));
        case 1: return void(system->AddSheet({place, Vector(1), Vector(1), Index(5), 3, mass, spring}));
        case 2: return void(system->AddParticle(place, mass));
        case 3: return void(system->AddSpring(picks[0], picks[1], spring, Number(0, 1)));
        case 4: return system->AddBend(picks[0], picks[1], picks[2], Number(0, 1));
        case 5: return system->SetPosition(picks[0], place);
        case 6: return system->SetVelocity(picks[0], Vector(5));
        case 7: return system->ApplyImpulse(picks[0], Vector(1));
        case 8: return system->SetMass(picks[0], mass);
        case 9: return system->SetPinned(picks[0], OneIn(2));
        case 10: return system->Attach(picks[0], AnyBody());
        case 11: return system->Detach(picks[0]);
        case 12: return system->SetSpring(picks[3], spring);
        case 13: return system->TearSpring(picks[3]);
        case 14: return system->SetSettings(settings);
        case 15: return system->WakeUp();
        default: return m_Physics.DestroyParticleSystem(system);
    }
}

void Monkey::EditCharacter() {
    if (m_Characters.empty() || (m_Physics.GetStats().characters < 2 && OneIn(3))) {
        m_Characters.push_back(
            m_Physics.CreateCharacter({Number(0.2f, 0.4f), Number(1, 2), Number(20, 90), Number(0, 0.5f),
                                       Number(0, 1.5f), Number(0, 900), Number(0, 40)}));
    }
    const std::shared_ptr<Character> character = OneIn(4) ? Pick(m_Characters) : m_Characters.back();
    EXPECT_TRUE(IsFinite(character->GetVelocity()) && IsFinite(character->GetGround().velocity));
    switch (Below(8)) {
        case 0: return character->SetPosition(Place());
        case 1: return void(character->Jump(Number(0, 6)));
        case 2: return void(character->SetHeight(Number(0.5f, 2)));
        case 3: return character->SetUp(kY + Vector(0.3f));
        case 4: return m_Physics.DestroyCharacter(character);
        default: return character->SetWalkVelocity(Vector(4));
    }
}

void Monkey::EditEffectors() {
    const EffectorRegion region{Choice<EffectorRegion::Shape>(4), Place(), Rotation(), Size() * 4.0f, Number(0, 1)};
    const vec3 flow = Vector(5);
    const vec3 n = Size() * 3.0f;
    const EffectorLoad load{flow, Vector(1), n.x, Vector(5), n.y};
    const auto add = [&](const auto& field) { Keep(m_Effectors, {m_Physics.AddEffector(field, region)}); };
    const std::vector<std::shared_ptr<Effector>> acting = m_Physics.GetEffectors();
    if (acting.size() > 3) return m_Physics.RemoveEffector(Pick(acting));
    switch (Below(m_Effectors.empty() ? 6 : 14)) {
        case 0: return add(Wind{flow, n.x});
        case 1: return add(Turbulence{flow, n.x, n.y, n.z});
        case 2: return add(Vortex{n.x, n.y, flow.x, flow.y, n.z});
        case 3: return add(RadialForce{flow.x, flow.y, n.x});
        case 4: return add(Drag{n.x, n.y, flow});
        case 5: return add(Buoyancy{Number(1, 50), flow, n.x, n.y, n.z});
        case 6: return Pick(m_Effectors)->SetRegion(region);
        case 7: return Pick(m_Effectors)->SetEnabled(OneIn(2));
        case 8: return Pick(m_Effectors)->SetCollisionMask(m_Rarity ^ Below(4));
        case 9: return m_Physics.AddEffector(Pick(m_Effectors));
        case 10: return m_Physics.RemoveEffector(Pick(m_Effectors));
        case 11: return m_Physics.AddEffector(m_Effectors.emplace_back(std::make_shared<Gust>(load)));
        default:
            if (auto* gust = dynamic_cast<Gust*>(Pick(m_Effectors).get())) gust->SetLoad(load);
            if (auto* wind = dynamic_cast<FieldEffector<Wind>*>(Pick(m_Effectors).get())) wind->SetField({flow, n.x});
    }
}

void Monkey::Query() {
    const vec3 from = Place();
    const vec3 direction = Vector(1);
    const quat rotation = Rotation();
    const float reach = Number(0, 20);
    const Collider& shape = *Pick(m_Colliders);
    const QueryFilter filter{.ignore = AnyBody()->GetId(), .sensors = OneIn(2)};
    std::vector<QueryHit> hits(1);
    RaycastHit hit;
    switch (Below(9)) {
        case 0:
            EXPECT_EQ(m_Physics.Raycast(from, direction, reach, hit, filter),
                      m_Physics.RaycastAny(from, direction, reach, filter));
            hits[0] = {BodyId::None, hit.point, hit.normal, hit.distance};
            break;
        case 1: m_Physics.RaycastAll(from, direction, reach, hits, filter); break;
        case 2: m_Physics.RaycastBatch(std::array{RayQuery{from, direction, reach}}, hits, filter); break;
        case 3: m_Physics.ShapeCast(shape, from, rotation, direction, reach, hits[0], filter); break;
        case 4: m_Physics.OverlapShape(shape, from, rotation, hits, filter); break;
        case 5: m_Physics.OverlapPoint(from, hits, filter); break;
        case 6: m_Physics.FindClosestPoint(from, reach, hits[0], filter); break;
        case 7:
            for (const CollisionInfo& contact : AnyBody()->GetContacts())
                hits.push_back({contact.bodyB, contact.contactPoint, contact.normal, contact.impulse});
            break;
        default: {
            const DebugDraw draw(
                [](const vec3& a, const vec3& b, DebugColor /*color*/) { ASSERT_TRUE(IsFinite(a) && IsFinite(b)); });
            constexpr std::array kLayers{&DebugDraw::DrawShapes,  &DebugDraw::DrawBounds, &DebugDraw::DrawContacts,
                                         &DebugDraw::DrawIslands, &DebugDraw::DrawSleep,  &DebugDraw::DrawJoints};
            (draw.*kLayers[Below(kLayers.size())])(m_Physics);
        }
    }
    for (const QueryHit& found : hits)
        EXPECT_TRUE(IsFinite(found.point) && IsFinite(found.normal) && std::isfinite(found.distance));
}

void Monkey::EditWorld() {
    const Body body = AnyBody();
    const vec3 place = Place();
    const vec3 n = Size();
    const bool on = OneIn(2);
    switch (Below(11)) {
        case 0: return m_Physics.SetGravity(Vector(2) - kGravity * kY);
        case 1: return m_Physics.ShiftOrigin(Vector(0.2f));
        case 2: return m_Physics.ApplyRadialImpulse(place, 5 * n.x, 20 * n.y, {.walls = Below(2)});
        case 3: return m_Physics.SetSleepEventsEnabled(on);
        case 4: return m_Physics.SetPairIgnored(body, AnyBody(), on);
        case 5: return m_Physics.SetPairFilter([on](BodyId /*a*/, BodyId /*b*/) { return on; });
        case 6:
            return m_Physics.SetContactHook([n, body](PendingContact& contact) {
                contact.friction = n.x;
                contact.restitution = n.y;
                contact.surfaceVelocity.x = n.z;
                body->SetPosition(n);  // which is rejected
            });
        case 7:
            return m_Physics.SetPairRoutine(ColliderType::Cone, ColliderType::Sphere,
                                            [n](const PlacedCollider& a, const PlacedCollider& /*b*/, float /*range*/) {
                                                return ContactPatch{n, {{{a.position, n.x - 0.3f}}}, 1};
                                            });
        case 8: return m_Physics.SetPreStepCallback([body, n](float /*timeStep*/) { body->ApplyForce(n); });
        case 9:
            return m_Physics.SetPostStepCallback(
                [this, body](float /*timeStep*/) { m_Physics.DestroyRigidBody(body); });
        default: return SwitchBackend();
    }
}

void Monkey::SwitchBackend() {
    if (OneIn(20)) m_Physics.Shutdown();
    if (OneIn(4)) m_Physics.Initialize();
    if (OneIn(4)) m_Physics.SetGPUBackend(OneIn(4) ? nullptr : m_Backend);
    m_Physics.SetGPUThreshold(OneIn(4) ? Index(20) : 0);
    m_Physics.SetMaxGPUObjects(Index(100));
    m_Physics.SetGPUAccelerationEnabled(!OneIn(4));
}

void Monkey::SaveOrRestore() {
    if (OneIn(3)) return Keep(m_Snapshots, m_Physics.SaveSnapshot());
    if (OneIn(2)) return m_Physics.SaveSnapshot(m_Snapshots[Below(m_Snapshots.size())]);
    if (OneIn(3)) m_Physics.RestoreSnapshot(Pick(m_Snapshots));
}

void Monkey::Advance() {
    switch (Below(10)) {
        case 0: return m_Physics.BeginStep();
        case 3: return m_Physics.IsStepReady() ? m_Physics.EndStep() : void();
        case 1:
        case 2: return m_Physics.Update(Number(0, 0.05f));
        default: m_Physics.EndStep(); return m_Physics.Step();
    }
}

}  // namespace cairn::test
