// The shared narrow phase, in the order that it must be read.
#include "portable/collide_capsules.inl"
#include "portable/collide_box_capsule.inl"
#include "portable/collide_boxes.inl"
#include "portable/collide.inl"
#include "portable/sweep.inl"
#include "portable/manifold.inl"
