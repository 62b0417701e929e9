#pragma once

#include "output.h"
#include "transform.h"
#include "warnings.h"

#include <cairn/physics/joint.h>
#include <cairn/physics/rigid_body.h>
#include <cairn/physics/triangle_mesh.h>

namespace cairn::gltf {

// What the parts of Save() share.
struct WorldWriter {
    explicit WorldWriter(double unitsPerMeter) : meter(unitsPerMeter) {}

    Json& Node(std::size_t index) { return output.root["nodes"][index]; }
    // With no parent, it is at the top of the scene.
    std::size_t AddNode(std::optional<std::size_t> parent, const DoublePose& pose);
    void Warn(std::size_t node, const std::string& cause) {
        warnings.Add("nodes[" + std::to_string(node) + ']', cause);
    }

    double meter;
    Output output;
    Warnings warnings;
    std::map<BodyId, std::size_t> nodeOf;
    std::map<std::string, std::size_t> shapeMeshes;  // by the shape's JSON
    std::map<const Collider*, std::size_t> meshes;
};

inline DoublePose PoseOf(const RigidBody& body) {
    return {body.GetPosition(), glm::normalize(glm::dquat(body.GetRotation()))};
}

// Returns whether it will load with the same mass properties.
bool WriteCollider(WorldWriter& writer, const RigidBody& body);

void WriteJoint(WorldWriter& writer, Joint& joint);
// As a joint with no limits, which is the standard's way to keep two bodies from colliding.
void WriteIgnoredPair(WorldWriter& writer, BodyId a, BodyId b);

}  // namespace cairn::gltf
