// The interface between a PhysicsSystem and the back ends that step it.
#pragma once

#include "effectors/loads.h"
#include "world/world.h"

#include <memory>
#include <span>
#include <vector>

namespace cairn::detail {

class BodyEditor;

// A contact as one back end hands it to another. With its forces carried over, a stack does not notice the change.
// A pair that has several manifolds has a record for each, one after another, and the first says whether it touches.
struct ContactRecord {
    uint bodyA, bodyB;  // slots, the lower first
    PairCache cache;
    bool touching;  // a Begin event has been given, and no End
    Manifold manifold;
};

// Steps one World. It owns the contacts and whatever else it keeps between steps.
class Stepper {
public:
    Stepper() = default;
    virtual ~Stepper() = default;
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    // Takes over from another stepper, before its own first step. The contacts are as the last step left them, in
    // any order; the edits made since are still listed. A sleeping body has a restTime of kTimeToSleep.
    virtual void Adopt(std::span<const ContactRecord> contacts) = 0;

    // The contacts that have points, those of sleeping bodies included.
    [[nodiscard]] virtual std::vector<ContactRecord> ExportContacts() = 0;

    // Appends a record for each manifold of one body, as the last step left them. Many threads may ask at once.
    virtual void ListContacts(uint slot, std::vector<ContactRecord>& records) = 0;
};

// The islands that a device leaves to the CPU in one step.
struct HostShare {
    Array<uint> bodies;                   // all dynamic, in rising order
    Array<uint> stirred;                  // those of them that an edit has disturbed
    Array<uint> particleSets;             // in rising order
    std::vector<ContactRecord> contacts;  // that were the device's until now
    CPUFallback reason = CPUFallback::None;
};

// A step is Submit(), Await(), the CPU's step of its share if there is one, and Commit(). Together they do what
// CpuStepper::Step() does. The first two leave the world as it is, and throw std::runtime_error if the device fails.
class DeviceStepper : public Stepper {
public:
    // A hint that there will be so many bodies.
    virtual void Reserve(uint bodies) = 0;

    // `hostContacts` are those of the last share, as the CPU's step left them. The fields act in this step.
    virtual void Submit(std::span<const ContactRecord> hostContacts, std::span<const loads::Field> fields) = 0;
    [[nodiscard]] virtual bool IsDone() const = 0;
    [[nodiscard]] virtual const HostShare& Await() = 0;
    // Writes the results, and adds to the statistics.
    virtual void Commit(bool afterHost) = 0;
};

struct DeviceSetting {
    World& world;
    const BodyEditor& editor;
    uint threadCount;  // for its work on the host
    JobSystem* jobs;
};

}  // namespace cairn::detail

namespace cairn {

class GPUBackend {
public:
    GPUBackend() = default;
    virtual ~GPUBackend() = default;
    GPUBackend(const GPUBackend&) = delete;
    GPUBackend& operator=(const GPUBackend&) = delete;

    // Several systems may share a back end, and each gets a stepper of its own, which the back end outlives. Throws
    // std::runtime_error, with the cause, if there is no usable device.
    [[nodiscard]] virtual std::unique_ptr<detail::DeviceStepper> CreateStepper(
        const detail::DeviceSetting& setting) = 0;
};

}  // namespace cairn
