// Every array that the shaders reach by address. The includer defines CAIRN_ARRAY(Type, name).

// Bodies, which last from step to step. Only apply_edits.comp and commit_bodies.comp write them.
CAIRN_ARRAY(BodyState, states)
CAIRN_ARRAY(BodyDynamics, dynamics)
CAIRN_ARRAY(BodySurface, surfaces)

// The last step's contacts, which are only read, and this step's. The host swaps them after a step that fits.
CAIRN_ARRAY(Contact, oldContacts)
CAIRN_ARRAY(Manifold, oldManifolds)
CAIRN_ARRAY(Contact, contacts)
CAIRN_ARRAY(Manifold, manifolds)

// The rest mean nothing between steps. One for each body:
CAIRN_ARRAY(BodyScratch, scratch)
CAIRN_ARRAY(Aabb, bounds)
CAIRN_ARRAY(SortEntry, leaves)    // Morton key and slot
CAIRN_ARRAY(TreeNode, nodes)      // two for each
CAIRN_ARRAY(uint, firstArrivals)  // at each split of the tree
CAIRN_ARRAY(uint, pairOffsets)    // of each leaf's contacts, and then their total
CAIRN_ARRAY(uint, parents)        // the forest of islands
CAIRN_ARRAY(Island, islands)
CAIRN_ARRAY(Verdict, verdicts)
CAIRN_ARRAY(uint, groupOffsets)  // at the root of an island that has a workgroup, its number; then their total
CAIRN_ARRAY(Motion, motions)
CAIRN_ARRAY(MotionSum, motionSums)

// One for each contact:
CAIRN_ARRAY(uint, contactTable)        // at least two for each: a hash table of the old contacts
CAIRN_ARRAY(SortEntry, colorings)      // colour and contact; the key is kNone unless the contact is to be solved
CAIRN_ARRAY(SortEntry, solveOrder)     // the same, sorted
CAIRN_ARRAY(SortEntry, groupContacts)  // workgroup and contact, sorted; the key is kNone for the other contacts
CAIRN_ARRAY(uint, eventOffsets)        // for each old contact, then each new one, and then the total

CAIRN_ARRAY(uint, digitOffsets)  // where the latest sort put each digit of each tile
CAIRN_ARRAY(Constraint, constraints)
CAIRN_ARRAY(EventRecord, events)
CAIRN_ARRAY(BodyEdit, edits)
