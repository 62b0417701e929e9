// The step's maths with one value in each lane of a vector. Included in a Highway target's namespace, where it hides
// the scalar types of the same names. Every operation rounds exactly as its scalar twin does.

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
constexpr uint kLanes = static_cast<uint>(hn::MaxLanes(Tag()));

struct Real {
    hn::Vec<Tag> lanes;

    Real() = default;
    CAIRN_HOT_FN Real(hn::Vec<Tag> values) : lanes(values) {}
    CAIRN_HOT_FN Real(float all) : lanes(hn::Set(Tag(), all)) {}
};

struct Mask {
    hn::Mask<Tag> lanes;
};

CAIRN_HOT_FN Real operator-(Real a) { return hn::Neg(a.lanes); }
CAIRN_HOT_FN Real operator+(Real a, Real b) { return hn::Add(a.lanes, b.lanes); }
CAIRN_HOT_FN Real operator-(Real a, Real b) { return hn::Sub(a.lanes, b.lanes); }
CAIRN_HOT_FN Real operator*(Real a, Real b) { return hn::Mul(a.lanes, b.lanes); }
CAIRN_HOT_FN Real operator/(Real a, Real b) { return hn::Div(a.lanes, b.lanes); }
CAIRN_HOT_FN Mask operator<(Real a, Real b) { return {hn::Lt(a.lanes, b.lanes)}; }
CAIRN_HOT_FN Mask operator>(Real a, Real b) { return {hn::Gt(a.lanes, b.lanes)}; }
CAIRN_HOT_FN Mask operator==(Real a, Real b) { return {hn::Eq(a.lanes, b.lanes)}; }
CAIRN_HOT_FN Mask operator!(Mask a) { return {hn::Not(a.lanes)}; }
CAIRN_HOT_FN Mask operator&&(Mask a, Mask b) { return {hn::And(a.lanes, b.lanes)}; }
CAIRN_HOT_FN Mask operator||(Mask a, Mask b) { return {hn::Or(a.lanes, b.lanes)}; }

CAIRN_HOT_FN Real Abs(Real a) { return hn::Abs(a.lanes); }
CAIRN_HOT_FN Real Round(Real a) { return hn::Round(a.lanes); }
CAIRN_HOT_FN Real Min(Real a, Real b) { return hn::Min(a.lanes, b.lanes); }
CAIRN_HOT_FN Real Max(Real a, Real b) { return hn::Max(a.lanes, b.lanes); }
CAIRN_HOT_FN Real Select(Mask mask, Real yes, Real no) { return hn::IfThenElse(mask.lanes, yes.lanes, no.lanes); }
CAIRN_HOT_FN bool Any(Mask mask) { return !hn::AllFalse(Tag(), mask.lanes); }

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
// Highway's own is an approximation on these targets.
CAIRN_HOT_FN Real Sqrt(Real a) {
    std::array<float, kLanes> values{};
    hn::StoreU(a.lanes, Tag(), values.data());
    for (float& value : values) value = std::sqrt(value);
    return hn::LoadU(Tag(), values.data());
}
#else
CAIRN_HOT_FN Real Sqrt(Real a) { return hn::Sqrt(a.lanes); }
#endif

#include "math/vec3.inl"
#include "portable/algebra.inl"

CAIRN_HOT_FN Real Load(const float* values) { return hn::LoadU(Tag(), values); }
CAIRN_HOT_FN void Store(Real a, float* values) { hn::StoreU(a.lanes, Tag(), values); }

// Four floats that lie together in a record, for one record in each lane.
struct Row {
    Vec3 xyz;
    Real w;
};

// Where each lane's record lies, as an array of floats.
using Records = std::array<float*, kLanes>;

template <class Record>
CAIRN_HOT_FN float* Floats(Record& record) {
    return reinterpret_cast<float*>(&record);
}

#if HWY_TARGET == HWY_SCALAR

CAIRN_HOT_FN Row Gather(const Records& records, std::size_t byteOffset) {
    const float* row = records[0] + byteOffset / sizeof(float);
    return {{row[0], row[1], row[2]}, row[3]};
}

CAIRN_HOT_FN void Scatter(const Row& values, const Records& records, std::size_t byteOffset) {
    float* row = records[0] + byteOffset / sizeof(float);
    Store(values.xyz.x, row);
    Store(values.xyz.y, row + 1);
    Store(values.xyz.z, row + 2);
    Store(values.w, row + 3);
}

#else

// Transposes four vectors within each 128-bit block.
CAIRN_HOT_FN Row Transpose(const Row& rows) {
    const Tag d;
    const hn::Repartition<std::uint64_t, Tag> pairs;
    const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(d, rows.xyz.x.lanes, rows.xyz.y.lanes));
    const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(d, rows.xyz.z.lanes, rows.w.lanes));
    const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows.xyz.x.lanes, rows.xyz.y.lanes));
    const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows.xyz.z.lanes, rows.w.lanes));
    return {{hn::BitCast(d, hn::InterleaveLower(pairs, low01, low23)),
             hn::BitCast(d, hn::InterleaveUpper(pairs, low01, low23)),
             hn::BitCast(d, hn::InterleaveLower(pairs, high01, high23))},
            hn::BitCast(d, hn::InterleaveUpper(pairs, high01, high23))};
}

// The row of one lane in each block. These are templates so that the other width's branch is discarded.
template <class D>
CAIRN_HOT_FN Real LoadRows(D d, const Records& records, std::size_t lane, std::size_t offset) {
    const hn::Full128<float> block;
    if constexpr (hn::MaxLanes(D()) == 4) {
        return hn::LoadU(d, records[lane] + offset);
    } else {
        return hn::Combine(d, hn::LoadU(block, records[lane + 4] + offset), hn::LoadU(block, records[lane] + offset));
    }
}

template <class D>
CAIRN_HOT_FN void StoreRows(D d, hn::Vec<D> rows, const Records& records, std::size_t lane, std::size_t offset) {
    if constexpr (hn::MaxLanes(D()) == 4) {
        hn::StoreU(rows, d, records[lane] + offset);
    } else {
        const hn::Half<D> block;
        hn::StoreU(hn::LowerHalf(block, rows), block, records[lane] + offset);
        hn::StoreU(hn::UpperHalf(block, rows), block, records[lane + 4] + offset);
    }
}

CAIRN_HOT_FN Row Gather(const Records& records, std::size_t byteOffset) {
    const std::size_t offset = byteOffset / sizeof(float);
    return Transpose({{LoadRows(Tag(), records, 0, offset), LoadRows(Tag(), records, 1, offset),
                       LoadRows(Tag(), records, 2, offset)},
                      LoadRows(Tag(), records, 3, offset)});
}

CAIRN_HOT_FN void Scatter(const Row& values, const Records& records, std::size_t byteOffset) {
    const std::size_t offset = byteOffset / sizeof(float);
    const Row rows = Transpose(values);
    StoreRows(Tag(), rows.xyz.x.lanes, records, 0, offset);
    StoreRows(Tag(), rows.xyz.y.lanes, records, 1, offset);
    StoreRows(Tag(), rows.xyz.z.lanes, records, 2, offset);
    StoreRows(Tag(), rows.w.lanes, records, 3, offset);
}

#endif
