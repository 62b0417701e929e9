// Moving a batch's twists, and single lanes, between memory and vectors.

constexpr std::size_t kAngularRow = 4 * sizeof(float);

CAIRN_HOT_FN Twist GatherTwist(const Records& records) {
    return {Gather(records, 0).xyz, Gather(records, kAngularRow).xyz};
}

CAIRN_HOT_FN void ScatterTwist(const Twist& twist, const Records& records) {
    Scatter({twist.linear, 0.0f}, records, 0);
    Scatter({twist.angular, 0.0f}, records, kAngularRow);
}

// Skipping a vector of contacts may leave -0 where working on it would leave 0, so stored zeros are all made positive.
CAIRN_HOT_FN Row WithoutNegativeZeros(const Vec3& xyz, Real w) { return {xyz + Vec3(0.0f), w + 0.0f}; }

// One body of each contact or joint in a bundle. Place 0 stands for every body that does not move, and for unused
// lanes. It is read as zeros and never written, so threads do not contend for it.
struct BundleSide {
    std::array<uint, kLanes> places;

    template <class Record>
    CAIRN_HOT_FN Records Select(Array<Record>& byPlace) const {
        Records records{};
        for (uint lane = 0; lane < kLanes; ++lane) records[lane] = Floats(byPlace[places[lane]]);
        return records;
    }

    CAIRN_HOT_FN Twist Read(Array<TwistRows>& twists) const { return GatherTwist(Select(twists)); }

    CAIRN_HOT_FN void Write(const Twist& twist, Array<TwistRows>& twists) const {
        TwistRows discarded;  // never read
        Records records{};
        for (uint lane = 0; lane < kLanes; ++lane) {
            records[lane] = Floats(places[lane] == 0 ? discarded : twists[places[lane]]);
        }
        ScatterTwist(twist, records);
    }

    [[nodiscard]] CAIRN_HOT_FN Real Read(const Array<float>& values) const {
        std::array<float, kLanes> lanes{};
        for (uint lane = 0; lane < kLanes; ++lane) lanes[lane] = values[places[lane]];
        return Load(lanes.data());
    }

    CAIRN_HOT_FN void LowerTo(Real value, Array<float>& values) const {
        std::array<float, kLanes> lanes{};
        Store(Min(value, Read(values)), lanes.data());
        for (uint lane = 0; lane < kLanes; ++lane) {
            if (places[lane] != 0) values[places[lane]] = lanes[lane];
        }
    }
};

// A float that belongs to one lane of a vector in memory.
CAIRN_HOT_FN float& Lane(Real& vector, uint lane) { return Floats(vector)[lane]; }

CAIRN_HOT_FN void SetLane(Vec3& vector, uint lane, const detail::Vec3& value) {
    Lane(vector.x, lane) = value.x;
    Lane(vector.y, lane) = value.y;
    Lane(vector.z, lane) = value.z;
}

CAIRN_HOT_FN detail::Vec3 GetLane(Vec3 vector, uint lane) {
    return {Lane(vector.x, lane), Lane(vector.y, lane), Lane(vector.z, lane)};
}
