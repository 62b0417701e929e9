// The part of GLSL's vec3 that portable/ uses, over whichever Real is in scope: a float, or a vector of them.

struct Vec3 {
    Real x, y, z;

    Vec3() = default;
    CAIRN_HOT_FN explicit Vec3(Real all) : x(all), y(all), z(all) {}
    CAIRN_HOT_FN Vec3(Real xValue, Real yValue, Real zValue) : x(xValue), y(yValue), z(zValue) {}

    CAIRN_HOT_FN Real& operator[](int axis) { return this->*Member(axis); }
    CAIRN_HOT_FN Real operator[](int axis) const { return this->*Member(axis); }

private:
    static CAIRN_HOT_FN Real Vec3::* Member(int axis) {
        static constexpr std::array kMembers{&Vec3::x, &Vec3::y, &Vec3::z};
        return kMembers[static_cast<std::size_t>(axis)];
    }
};

CAIRN_HOT_FN Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
CAIRN_HOT_FN Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
CAIRN_HOT_FN Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
CAIRN_HOT_FN Vec3 operator*(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
CAIRN_HOT_FN Vec3 operator/(const Vec3& a, const Vec3& b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
CAIRN_HOT_FN Vec3 operator*(const Vec3& a, Real s) { return {a.x * s, a.y * s, a.z * s}; }
CAIRN_HOT_FN Vec3 operator/(const Vec3& a, Real s) { return {a.x / s, a.y / s, a.z / s}; }
CAIRN_HOT_FN void operator+=(Vec3& a, const Vec3& b) { a = a + b; }
CAIRN_HOT_FN void operator-=(Vec3& a, const Vec3& b) { a = a - b; }

CAIRN_HOT_FN Real Clamp(Real value, Real low, Real high) { return Min(Max(value, low), high); }
CAIRN_HOT_FN Vec3 Abs(const Vec3& a) { return {Abs(a.x), Abs(a.y), Abs(a.z)}; }
CAIRN_HOT_FN Vec3 Min(const Vec3& a, const Vec3& b) { return {Min(a.x, b.x), Min(a.y, b.y), Min(a.z, b.z)}; }
CAIRN_HOT_FN Vec3 Max(const Vec3& a, const Vec3& b) { return {Max(a.x, b.x), Max(a.y, b.y), Max(a.z, b.z)}; }
CAIRN_HOT_FN Vec3 Clamp(const Vec3& a, const Vec3& low, const Vec3& high) { return Min(Max(a, low), high); }

CAIRN_HOT_FN Real Dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
CAIRN_HOT_FN Vec3 Cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
