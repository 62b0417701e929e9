// How an edit reaches the bodies that the edited one touches.

bool IsEdited(Contact contact) {
    return ((scratch.at[contact.bodyA].marks | scratch.at[contact.bodyB].marks) & kBodyReshaped) != 0u;
}

// This changes no bit that IsEdited() reads.
void Disturb(Contact contact) {
    atomicOr(scratch.at[contact.bodyA].marks, kBodyDisturbed);
    atomicOr(scratch.at[contact.bodyB].marks, kBodyDisturbed);
}
