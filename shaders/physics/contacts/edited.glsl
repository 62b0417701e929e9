// How an edit reaches the bodies that the edited one touches.

bool IsEdited(Contact contact) {
    return ((scratch.at[contact.bodyA].marks | scratch.at[contact.bodyB].marks) & kBodyReshaped) != 0u;
}

// This changes no bit that IsEdited() reads.
void Disturb(Contact contact) {
    atomicOr(scratch.at[contact.bodyA].marks, kBodyDisturbed);
    atomicOr(scratch.at[contact.bodyB].marks, kBodyDisturbed);
}

// Follows the narrow phase of a contact.
void FollowEdits(inout Contact contact, bool edited) {
    bool hasPoints = contact.cache.pointCount > 0u;
    if (edited && hasPoints && !EitherHas(contact, kBodyDormant)) Disturb(contact);
    if (edited || !hasPoints) contact.color = kLeftOver;  // an edit may have made a body dynamic
    if (!hasPoints) contact.rollingTorque = vec3(0.0);
}
