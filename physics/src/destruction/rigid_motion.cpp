#include "destruction/rigid_motion.h"

namespace cairn::detail {

Symmetric3 InverseInertiaOf(const MassDistribution& mass, float density) {
    const auto [frame, moments] = Diagonalize(InertiaOf(mass.covariance));
    const Vec3 thickened = Max(moments, Vec3(kLeastInertiaShare * Largest(moments)));
    return RotateDiagonal(ToMatrix(frame), Vec3(1 / (density * mass.volume)) / thickened);
}

std::vector<MassDistribution> PlacedMasses(std::span<const Member> members, const Pose& pose) {
    const Affine place = ToAffine(pose);
    std::vector<MassDistribution> masses;
    masses.reserve(members.size());
    for (const Member& member : members) masses.push_back(Transformed(member.mass, place));
    return masses;
}

// The density cancels, so it is taken as 1.
std::vector<Twist> ShareOut(const Twist& load, std::span<const MassDistribution> masses) {
    const MassDistribution whole = Combined(masses);
    const Twist motion{load.linear / whole.volume,
                       Multiply(InverseInertiaOf(whole, 1), load.angular - Cross(whole.center, load.linear))};
    std::vector<Twist> shares;
    shares.reserve(masses.size());
    for (const auto& [volume, center, covariance] : masses) {
        shares.push_back(Scaled(
            {PointMotion(motion, center - whole.center), Multiply(InertiaOf(covariance), motion.angular)}, volume));
    }
    return shares;
}

Twist CommonVelocity(std::span<const MassDistribution> masses, std::span<const Twist> velocities) {
    if (masses.size() == 1) return velocities[0];
    const MassDistribution whole = Combined(masses);
    Twist momentum = ZeroTwist();  // beside the first, so that a speed which they share costs no precision
    for (std::size_t i = 0; i < masses.size(); ++i) {
        const auto& [volume, center, covariance] = masses[i];
        const Vec3 velocity = velocities[i].linear - velocities[0].linear;
        const Vec3 spin =
            Cross(center - whole.center, velocity) + Multiply(InertiaOf(covariance), velocities[i].angular);
        momentum = Added(momentum, Scaled({velocity, spin}, volume));
    }
    return {velocities[0].linear + momentum.linear / whole.volume,
            Multiply(InverseInertiaOf(whole, 1), momentum.angular)};
}

}  // namespace cairn::detail
