// The last step's contacts, by their bodies, in an open-addressed table that is at most half full. Where a contact
// lands depends on timing, but what a look-up finds does not.

uint HomeOf(uint bodyA, uint bodyB) { return Scramble(Scramble(bodyA) + bodyB) & frame.contactTableMask; }
uint NextPlace(uint place) { return (place + 1u) & frame.contactTableMask; }

void ListOldContact(uint old) {
    uint place = HomeOf(oldContacts.at[old].bodyA, oldContacts.at[old].bodyB);
    while (atomicCompSwap(contactTable.at[place], kNone, old) != kNone) place = NextPlace(place);
}

uint FindOldContact(uint bodyA, uint bodyB) {
    uint place = HomeOf(bodyA, bodyB);
    uint old = contactTable.at[place];
    while (old != kNone && (oldContacts.at[old].bodyA != bodyA || oldContacts.at[old].bodyB != bodyB)) {
        place = NextPlace(place);
        old = contactTable.at[place];
    }
    return old;
}
