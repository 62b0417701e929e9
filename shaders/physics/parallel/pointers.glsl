// The start of a pass that works on any array, and knows nothing of the world.
#include "prelude.glsl"

CAIRN_POINTER_TO buffer uintPointer { uint at[]; };
CAIRN_POINTER_TO buffer SortEntryPointer { SortEntry at[]; };
#define CAIRN_POINTER(Type) Type##Pointer

#include "push_constants.inl"
