// The start of a pass that works on any array, and knows nothing of the world.
#include "prelude.glsl"

CAIRN_DECLARE_POINTER(uintPointer, uint);
CAIRN_DECLARE_POINTER(SortEntryPointer, SortEntry);
#define CAIRN_POINTER(Type) Type##Pointer

#include "push_constants.inl"
