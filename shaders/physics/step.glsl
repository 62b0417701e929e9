// What every pass over the world sees.
#include "prelude.glsl"

#ifdef CAIRN_IN_GROUP
#define CAIRN_SHARING coherent
#else
#define CAIRN_SHARING
#endif

#define CAIRN_ARRAY(Type, name) CAIRN_POINTER_TO buffer name##Pointer { Type at[]; };
#define CAIRN_VIEW(Type, name) CAIRN_POINTER_TO readonly buffer name##Pointer { Type at[]; };
#define CAIRN_SHARED_ARRAY(Type, name) CAIRN_POINTER_TO CAIRN_SHARING buffer name##Pointer { Type at[]; };
#include "arrays.inl"

layout(binding = 0, scalar) readonly restrict buffer Inputs {
#define CAIRN_ARRAY(Type, name) name##Pointer name;
#define CAIRN_VIEW CAIRN_ARRAY
#include "arrays.inl"
    Frame frame;
};

layout(binding = 1, scalar) restrict buffer Outputs { Tally tally; };

layout(push_constant) uniform Pass {
    uint launch;
    uint subStep;  // or the first of several
};

bool Uses(uint anyOf) { return (frame.features & anyOf) != 0u; }

// Until this holds at the end of a step, nothing that the next one starts from may change.
bool StepFits() { return Fits(tally.wanted, frame.room) && tally.searchCutShort + tally.crowdedSets == 0u; }

// Gives this invocation its item of the launch, and returns false if there is none.
bool TakeItem(out uint item) {
    uint offset = GroupIndex() * kGroupSize + gl_LocalInvocationIndex;
    item = tally.launches[launch].first + offset;
    return offset < tally.launches[launch].count;
}

bool HasFlag(uint body, uint flag) { return (surfaces.at[body].flags & flag) != 0u; }
bool IsDynamic(uint body) { return HasFlag(body, kBodyDynamic); }
bool IsAwake(uint body) { return HasFlag(body, kBodyAwake); }
bool IsDormant(uint body) { return HasFlag(body, kBodyDormant); }
bool IsMovingKinematic(uint body) { return IsAwake(body) && !IsDynamic(body); }

bool HasVerdict(uint body, uint flag) { return (verdicts.at[body].flags & flag) != 0u; }
bool IsSimulated(uint body) { return HasVerdict(body, kBodySimulated); }

bool EitherHas(Contact contact, uint flag) { return HasFlag(contact.bodyA, flag) || HasFlag(contact.bodyB, flag); }
bool IsGrounded(Contact contact) { return !IsDynamic(contact.bodyA) || !IsDynamic(contact.bodyB); }

bool HasPieces(Contact contact) {
    return max(surfaces.at[contact.bodyA].shape.type, surfaces.at[contact.bodyB].shape.type) == kShapeGeneral;
}

// A dynamic body of the pair, whose island and verdict are the contact's too.
uint OwnerOf(Contact contact) { return IsDynamic(contact.bodyA) ? contact.bodyA : contact.bodyB; }

// The root of a dynamic body's island, once survey_bodies.comp has run.
uint IslandOf(uint body) { return parents.at[body]; }

// See portable/landing.inl.
bool MayLand(uint blows) { return blows > 1u; }

float SubStepsOf(uint body) { return HasVerdict(body, kBodyInGroup) ? verdicts.at[body].subSteps : frame.subSteps; }
float SharedSubStepTime() { return frame.params.timeStep / frame.subSteps; }

// One to one, with 0 for 0, and otherwise as good as random.
uint Scramble(uint x) {
    x = (x ^ (x >> 16)) * 0x9E3779B1u;
    x = (x ^ (x >> 15)) * 0x9E3779B1u;
    return x ^ (x >> 16);
}
