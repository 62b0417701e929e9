#include "effectors/load.h"

#include "api/limits.h"
#include "effectors/effector_access.h"

namespace cairn::detail {
namespace {

const Range kPushRange{-kFinite, kFinite, "the force, torque and flow must be finite"};
const Range kResistanceRange{0, kFinite, "the drag and damping must be finite and not negative"};

float VolumeOf(const Subject& subject) {
    const Form* form = subject.form;
    if (form == nullptr) return 4 * kPi / 3 * subject.shape.radius * subject.shape.radius * subject.shape.radius;
    return form->geometry->Mass().volume * Abs(form->scale.x * form->scale.y * form->scale.z);
}

bool Accepts(const EffectorLoad& load, const Log& log) {
    constexpr std::string_view kCall = "Effector::Evaluate";
    for (const glm::vec3& a : {load.force, load.torque, load.flow}) {
        if (kPushRange.Holds({a.x, a.y, a.z})) continue;
        log.Reject(kCall, {a.x, a.y, a.z}, kPushRange.rule);
        return false;
    }
    if (kResistanceRange.Holds({load.drag, load.angularDamping})) return true;
    log.Reject(kCall, {load.drag, load.angularDamping}, kResistanceRange.rule);
    return false;
}

}  // namespace

Load FindLoad(const Effector& effector, const Subject& subject, double time, const Log& log) {
    EffectorTarget target;
    target.body = subject.body;
    target.position = ToGlm(subject.pose.position);
    target.velocity = ToGlm(subject.velocity.linear);
    target.angularVelocity = ToGlm(subject.velocity.angular);
    target.mass = subject.mass;
    target.volume = VolumeOf(subject);
    target.time = time;
    EffectorAccess::SetShape(target, subject.shape, subject.pose.rotation);
    const EffectorLoad given = effector.Evaluate(target);
    if (!Accepts(given, log)) return loads::NoLoad();
    return loads::LoadOn(subject.mass, FromGlm(given.force), FromGlm(given.torque), given.drag, FromGlm(given.flow),
                         given.angularDamping);
}

Load FindLoad(const Buoyancy& liquid, const Subject& subject, const Vec3& up, float depth, Displacers& displacers) {
    const Shape& shape = subject.shape;
    if (depth < -OuterReach(shape)) return loads::NoLoad();
    const Vec3 localUp = InverseRotate(subject.pose.rotation, up);
    const Displacement wet = subject.form != nullptr ? displacers.Of(*subject.form).Find(*subject.form, localUp, depth)
                                                     : loads::BallDisplacement(shape.radius, localUp, depth);
    return LoadOfLiquid(
        {liquid.density, FromGlm(liquid.flow), liquid.linearDrag, liquid.angularDrag, liquid.dragCoefficient}, subject,
        VolumeOf(subject), wet, up);
}

}  // namespace cairn::detail
