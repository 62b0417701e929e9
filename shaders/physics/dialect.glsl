// What physics/src/portable/ needs in order to compile as GLSL. Its C++ twin is physics/src/math/dialect.h.
#ifndef CAIRN_DIALECT_GLSL
#define CAIRN_DIALECT_GLSL

#define CAIRN_FN
#define CAIRN_HOT_FN
#define CAIRN_IN(Type) Type
#define CAIRN_INOUT(Type) inout Type

#define Real float
#define Mask bool
#define Vec3 vec3

#define Abs abs
#define Clamp clamp
#define Cross cross
#define Dot dot
#define Max max
#define Min min
#define Sqrt sqrt

bool Any(bool mask) { return mask; }
float Select(bool mask, float yes, float no) { return mask ? yes : no; }

#endif
