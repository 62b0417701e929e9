#pragma once

#include "layout.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cairn::detail::vulkan {

enum class Pass : std::uint8_t {
#define CAIRN_PASS(Name, solves, bytes) Name,
#include "passes.inl"
};

struct PassTraits {
    std::string_view name;
    bool solves;
    std::size_t bytesPerItem;
};

inline constexpr std::size_t kBodyBytes = sizeof(BodyState) + sizeof(BodySurface);
inline constexpr std::size_t kSearchBytes = 40 * sizeof(TreeNode) + 4 * sizeof(BodySurface);
inline constexpr std::size_t kMeetingBytes = 2 * (kBodyBytes + sizeof(BodyForm) + sizeof(PieceNode) + sizeof(Piece));
inline constexpr std::size_t kHullPairBytes = 2 * (sizeof(Solid) + 16 * (sizeof(HullVertex) + 3 * sizeof(HullEdge)));
inline constexpr std::size_t kImpulseBytes = sizeof(StoredConstraint) - offsetof(StoredConstraint, impulses);
inline constexpr std::size_t kSweepBytes =
    sizeof(StoredConstraint) + kImpulseBytes + 2 * (offsetof(Motion, kick) + sizeof(Twist));
inline constexpr std::size_t kJointBytes =
    sizeof(JointTerms) + sizeof(JointWork) + 3 * offsetof(RowWork, drive) + 4 * sizeof(Twist);

inline constexpr std::array kPasses{
#define CAIRN_PASS(Name, solves, bytes) PassTraits{#Name, solves, bytes},
#include "passes.inl"
};

}  // namespace cairn::detail::vulkan
