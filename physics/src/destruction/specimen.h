#pragma once

#include "destruction/cluster.h"
#include "world/body_editor.h"

#include <cairn/physics/compound_collider.h>

#include <memory>

namespace cairn::detail {

// A body that is being examined for breaks. One that cannot break has no cluster.
struct Specimen {
    uint slot;
    Form form;
    std::shared_ptr<const Cluster> cluster{};
    std::shared_ptr<const CompoundCollider> compound{};  // whose children the members are; the body may not have it yet
    float density = 0;
    bool held = false;  // by its anchors
};

// What is to become of one.
struct Fate {
    Specimen specimen;  // less the bonds that broke
    // Of each member's centre, or of the whole body's. With none, the body goes on as it is.
    std::vector<Twist> velocities{};
};

}  // namespace cairn::detail
