#pragma once

#include "destruction/breakables.h"

#include <map>
#include <set>

namespace cairn::detail {

// Works out what the last step did to the breakable bodies that it touched. It moves and splits nothing.
class Breakables::Review {
public:
    explicit Review(Breakables& breakables);

    std::vector<Fate> Run();

private:
    // It lasts until the next call.
    std::span<const ContactRecord> ContactsOf(uint slot);
    [[nodiscard]] float EnergyOf(const ContactRecord& contact) const;
    [[nodiscard]] bool Shatters(const ContactRecord& contact, const Specimen& specimen, float speed) const;
    // A contact that could break it.
    std::optional<ContactRecord> HardestBlowOn(const Specimen& specimen);
    uint Enlist(uint slot, Blow& blow);
    void Replay(uint slot, float impulse);
    [[nodiscard]] bool IsDue(uint slot) const;
    std::vector<Twist> LoadsOn(const Specimen& specimen);
    void Weigh(uint slot);

    Breakables& m_Breakables;
    const World& m_World;
    const BodyEditor& m_Editor;
    Footprints m_Footprints;
    std::set<uint> m_Replayed;  // the bodies that have had their part in a blow
    std::vector<Fate> m_Fates;
};

}  // namespace cairn::detail
