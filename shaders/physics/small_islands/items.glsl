// An island that has a workgroup lists its constraints, joints and bodies in `groupItems`. Their order there depends on
// timing, but no result does: the items of one phase share no body that they write.

// An item is a phase, above an index. The first phases are the colours of contacts.
const uint kFirstJointPhase = kMaxColors;
const uint kBodyPhase = kFirstJointPhase + kMaxJointColors;
const uint kPhaseCount = kBodyPhase + 1u;
const uint kPhaseShift = 26u;

uint ItemCount(Island island) { return island.bodies + island.contacts + island.joints; }

void AddItem(uint body, uint phase, uint index) {
    groupItems.at[atomicAdd(islands.at[IslandOf(body)].endItem, 1u)] = phase << kPhaseShift | index;
}
