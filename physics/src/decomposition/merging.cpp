#include "decomposition/merging.h"

#include "geometry/separation.h"

#include <algorithm>
#include <map>

namespace cairn::detail {
namespace {

constexpr float kFlushPerSize = 1e-4f;  // hulls that are no deeper in each other than this only touch
constexpr float kFreeShare = 1e-4f;     // of a hull's volume; adding no more than this is only rounding

class Merger {
public:
    Merger(std::vector<Cover> covers, const Solid& solid, const Fit& fit) : m_Solid(solid), m_Fit(fit) {
        for (Cover& cover : covers) Add(std::move(cover));
    }

    [[nodiscard]] std::size_t Count() const { return m_Count; }

    // Takes up the best offer. Returns false once there is nothing more to do.
    bool Advance() {
        if (m_Offers.empty() && m_Count > m_Fit.mostHulls) OfferDistantPairs();
        if (m_Offers.empty()) return false;
        auto [members, hull] = std::move(m_Offers.extract(m_Offers.begin()).mapped());
        if (!std::ranges::all_of(members, [&](uint member) { return m_Covers[member].hull != nullptr; })) return true;
        const double added = AddedBy(*hull, members);
        const bool needed = m_Count > m_Fit.mostHulls;
        if (!needed && added > kFreeShare * hull->Mass().volume && !m_Fit.AllowsAir(m_Air + added, m_Volume + added))
            return true;
        if (TakeInOverlapped(*hull, members)) {
            Offer(std::move(members));
            return true;
        }
        Cover cover = Measure(hull, m_Solid);
        cover.air = static_cast<float>(added);  // which is exact
        float allowedGap = m_Fit.gap;
        for (const uint member : members) {
            cover.air += m_Covers[member].air;
            allowedGap = Max(allowedGap, m_Covers[member].gap);
        }
        if (!needed && cover.gap > allowedGap) return true;
        for (const uint member : members) Remove(member);
        Add(std::move(cover));
        return true;
    }

    std::vector<Cover> Take() {
        std::erase_if(m_Covers, [](const Cover& cover) { return !cover.hull; });
        return std::move(m_Covers);
    }

private:
    struct Merged {
        std::vector<uint> members;
        std::shared_ptr<const HullGeometry> hull;
    };

    [[nodiscard]] float Distance(const HullGeometry& a, const HullGeometry& b) const {
        if (!Overlap(Grown(a.Bounds(), kFlushPerSize * m_Solid.Size()), b.Bounds())) return kFinite;
        return FindSeparation(*a.AsConvex(), *b.AsConvex()).distance / m_Solid.Size();
    }

    void Add(Cover cover) {
        const auto index = static_cast<uint>(m_Covers.size());
        m_Air += cover.air;
        m_Volume += cover.Volume();
        ++m_Count;
        m_Covers.push_back(std::move(cover));
        for (uint other = 0; other < index; ++other) {
            if (m_Covers[other].hull && Distance(*m_Covers[other].hull, *m_Covers[index].hull) < kFlushPerSize)
                Offer({other, index});
        }
    }

    void Remove(uint index) {
        m_Air -= m_Covers[index].air;
        m_Volume -= m_Covers[index].Volume();
        --m_Count;
        m_Covers[index] = {};
    }

    [[nodiscard]] double AddedBy(const HullGeometry& hull, std::span<const uint> members) const {
        double added = hull.Mass().volume;
        for (const uint member : members) added -= m_Covers[member].Volume();
        return std::max(added, 0.0);
    }

    void Offer(std::vector<uint> members) {
        std::vector<Vec3> points;
        for (const uint member : members)
            std::ranges::copy(m_Covers[member].hull->Vertices(), std::back_inserter(points));
        std::shared_ptr<const HullGeometry> hull = HullAbout(std::move(points));
        if (!hull) return;
        const double cost = AddedBy(*hull, members) / static_cast<double>(members.size() - 1);
        m_Offers.emplace(cost, Merged{std::move(members), std::move(hull)});
    }

    // For a mesh in more bits than there may be hulls: each with the nearest other.
    void OfferDistantPairs() {
        for (uint index = 0; index < m_Covers.size(); ++index) {
            std::pair nearest(kFinite, kNone);
            for (uint other = 0; other < m_Covers.size() && m_Covers[index].hull; ++other) {
                if (other == index || !m_Covers[other].hull) continue;
                const Vec3 way = m_Covers[other].hull->Mass().center - m_Covers[index].hull->Mass().center;
                nearest = std::min(nearest, {LengthSquared(way), other});
            }
            if (nearest.second != kNone) Offer({index, nearest.second});
        }
    }

    // Returns whether there were any.
    bool TakeInOverlapped(const HullGeometry& hull, std::vector<uint>& members) const {
        const std::size_t before = members.size();
        for (uint other = 0; other < m_Covers.size(); ++other) {
            if (!m_Covers[other].hull || std::ranges::count(members, other) > 0) continue;
            if (Distance(hull, *m_Covers[other].hull) < -kFlushPerSize) members.push_back(other);
        }
        return members.size() > before;
    }

    const Solid& m_Solid;
    Fit m_Fit;
    std::vector<Cover> m_Covers;             // one that has been merged has no hull
    std::multimap<double, Merged> m_Offers;  // by the volume added for each hull saved
    std::size_t m_Count = 0;
    double m_Air = 0, m_Volume = 0;
};

}  // namespace

std::vector<Cover> Merge(std::vector<Cover> covers, const Solid& solid, const Fit& fit,
                         const std::function<void(float done)>& report) {
    const auto first = static_cast<float>(covers.size());
    Merger merger(std::move(covers), solid, fit);
    while (merger.Advance()) report(1 - static_cast<float>(merger.Count()) / first);
    return merger.Take();
}

}  // namespace cairn::detail
