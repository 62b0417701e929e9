// What physics/src/portable/ needs in order to compile as GLSL. Its C++ twin is physics/src/math/dialect.h.
#ifndef CAIRN_DIALECT_GLSL
#define CAIRN_DIALECT_GLSL

#define CAIRN_FN
#define CAIRN_HOT_FN
#define CAIRN_IN(Type) Type
#define CAIRN_INOUT(Type) inout Type
#define CAIRN_PRECISE precise

#define Real float
#define Mask bool
#define Vec3 vec3

#define Abs abs
#define Clamp clamp
#define Cross cross
#define Dot dot
#define Max max
#define Min min
#define Round roundEven
#define Sqrt sqrt

float Largest(vec3 a) { return max(max(a.x, a.y), a.z); }
float Smallest(vec3 a) { return min(min(a.x, a.y), a.z); }
vec3 Normalized(vec3 a) { return a / max(length(a), 1e-30); }
vec3 UnitOf(vec3 a) { return Normalized(a / max(Largest(abs(a)), 1e-30)); }
bool Any(bool mask) { return mask; }
float Select(bool mask, float yes, float no) { return mask ? yes : no; }

#endif
