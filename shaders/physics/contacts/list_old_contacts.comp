#version 460
#extension GL_GOOGLE_include_directive : require
// Makes the last step's contacts findable, and wakes what an edited body used to touch.
#include "step.glsl"

#include "contacts/contact_table.glsl"
#include "contacts/edited.glsl"

void main() {
    uint old;
    if (!TakeItem(old)) return;
    Contact contact = oldContacts.at[old];
    if ((contact.flags & (kContactFurther | kContactOnHost)) != 0u) return;
    ListOldContact(old);
    if (contact.cache.pointCount > 0u && IsEdited(contact)) Disturb(contact);
    if (Uses(kUsesEvents)) eventOffsets.at[old] = uint(contact.touching != kApart);  // unless the pair is found again
}
