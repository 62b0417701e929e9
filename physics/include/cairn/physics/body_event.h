#pragma once

#include <cairn/physics/body_id.h>

#include <cstdint>

namespace cairn {

/// Whether an overlap began or ended.
enum class SensorEventType : std::uint8_t { Enter, Exit };

/// A body began or ceased to overlap a sensor. Either may be gone by the time of an Exit.
struct SensorEvent {
    SensorEventType type = SensorEventType::Enter;  ///< Which of the two.
    BodyId sensor = BodyId::None;                   ///< The body that is a sensor.
    BodyId visitor = BodyId::None;                  ///< The one that is not.
};

/// Whether a body fell asleep or woke.
enum class SleepEventType : std::uint8_t { Sleep, Wake };

/// What RigidBody::IsSleeping() says of a body has changed.
struct SleepEvent {
    SleepEventType type = SleepEventType::Sleep;  ///< Which way.
    BodyId body = BodyId::None;                   ///< The one that changed.
};

}  // namespace cairn
