// Every array that the shaders reach by address. The includer defines CAIRN_ARRAY(Type, name), and CAIRN_VIEW(Type,
// name) for the kinds of record in `geometry`. CAIRN_SHARED_ARRAY is for one that a workgroup's invocations pass on to
// each other while they solve an island or a set of particles. All three are undefined at the end.
#ifndef CAIRN_SHARED_ARRAY
#define CAIRN_SHARED_ARRAY CAIRN_ARRAY
#endif

// These last from step to step. Only edits and the passes at the end of a step that fitted write them.
CAIRN_ARRAY(BodyState, states)
CAIRN_ARRAY(BodyDynamics, dynamics)
CAIRN_ARRAY(BodyDynamics, ownDynamics)  // without the fields' loads
CAIRN_ARRAY(BodySurface, surfaces)
CAIRN_ARRAY(BodyDetail, details)
CAIRN_ARRAY(DrawnPose, poses)
CAIRN_ARRAY(SortEntry, apartPairs)  // the slots of bodies that do not collide, in rising order
CAIRN_ARRAY(JointTerms, joints)
CAIRN_ARRAY(JointState, jointStates)
CAIRN_ARRAY(RowTerms, rows)
CAIRN_ARRAY(RowState, rowStates)
CAIRN_ARRAY(JointList, jointLists)
CAIRN_ARRAY(uint, jointEnds)
CAIRN_ARRAY(SetTerms, sets)
CAIRN_ARRAY(ParticleTerms, particles)
CAIRN_ARRAY(ParticleState, particleStates)
CAIRN_ARRAY(ParticleLoad, particleLoads)
CAIRN_ARRAY(SpringTerms, springs)
CAIRN_ARRAY(SpringState, springStates)
CAIRN_ARRAY(BendTerms, bends)
CAIRN_ARRAY(Vec3, bendForces)
CAIRN_ARRAY(Span, bondPhases)  // of a set's springs, or its bends
CAIRN_ARRAY(PairState, pairStates)
CAIRN_ARRAY(HoldTerms, holds)
CAIRN_ARRAY(NeighborState, neighbors)

CAIRN_VIEW(PieceNode, pieceNodes)
CAIRN_VIEW(Piece, pieces)
CAIRN_VIEW(Solid, solids)
CAIRN_VIEW(Hull, hulls)
CAIRN_VIEW(HullVertex, hullVertices)
CAIRN_VIEW(HullEdge, hullEdges)
CAIRN_VIEW(HullFace, hullFaces)
CAIRN_VIEW(Vec3, hullCorners)
CAIRN_VIEW(Hulk, hulks)
CAIRN_VIEW(Mat3, hulkTriangles)
CAIRN_VIEW(Material, pieceMaterials)

// The last step's contacts, which are only read, and this step's. The host swaps them after a step that fits.
CAIRN_ARRAY(Contact, oldContacts)
CAIRN_ARRAY(Manifold, oldManifolds)
CAIRN_ARRAY(Contact, contacts)
CAIRN_ARRAY(Manifold, manifolds)

// The rest mean nothing between steps, and StepMemory::Lodge() puts some inside others. One for each body:
CAIRN_ARRAY(BodyScratch, scratch)
CAIRN_ARRAY(Aabb, bounds)
CAIRN_ARRAY(SortEntry, leaves)    // Morton key and slot
CAIRN_ARRAY(TreeNode, nodes)      // two for each
CAIRN_ARRAY(uint, firstArrivals)  // at each split of the tree
CAIRN_ARRAY(uint, pairOffsets)    // of each leaf's contacts, and then their total
CAIRN_ARRAY(uint, parents)        // the forest of islands
CAIRN_ARRAY(Island, islands)
CAIRN_ARRAY(Verdict, verdicts)
CAIRN_ARRAY(uint, groupRoots)  // of the islands that have a workgroup, in no order
CAIRN_SHARED_ARRAY(Motion, motions)
CAIRN_SHARED_ARRAY(JointedBody, jointedBodies)

// One for each contact:
CAIRN_ARRAY(uint, contactTable)     // at least two for each: a hash table of the old pairs
CAIRN_ARRAY(SortEntry, colorings)   // colour and contact; the key is kNone unless the contact is to be solved
CAIRN_ARRAY(SortEntry, solveOrder)  // the same, sorted
CAIRN_ARRAY(uint, eventOffsets)     // for each old contact, then each new one, and then the total
CAIRN_ARRAY(PairPlan, pairPlans)
CAIRN_ARRAY(uint, pieceOffsets)    // of each pair's pairs of pieces, and then their total
CAIRN_ARRAY(uint, furtherOffsets)  // of its further contacts, likewise

CAIRN_ARRAY(uint, digitOffsets)  // where the latest sort put each digit of each tile
CAIRN_ARRAY(PiecePair, piecePairs)
CAIRN_ARRAY(StoredConstraint, constraints)
CAIRN_ARRAY(Traction, tractions)  // by constraint
CAIRN_ARRAY(GroupLanding, landings)
CAIRN_ARRAY(MotionSum, motionSums)
CAIRN_ARRAY(uint, groupItems)  // see small_islands/items.glsl
CAIRN_ARRAY(JointWork, jointWork)
CAIRN_ARRAY(RowWork, rowWork)

CAIRN_SHARED_ARRAY(SetOutcome, setOutcomes)
CAIRN_SHARED_ARRAY(ParticleWork, particleWork)
CAIRN_ARRAY(SurfacePlane, planes)  // kMaxPlanes for each particle
CAIRN_ARRAY(SpringRow, springRows)
CAIRN_ARRAY(BendRow, bendRows)
CAIRN_SHARED_ARRAY(PairWork, pairWork)
CAIRN_SHARED_ARRAY(PairState, lastPairs)  // as they were before the latest search
CAIRN_SHARED_ARRAY(uint, pairOrder)
CAIRN_SHARED_ARRAY(uint, buckets)  // the first particle in each
CAIRN_ARRAY(HoldWork, holdWork)
CAIRN_ARRAY(PartnerWork, partners)

// In the host's memory:
CAIRN_ARRAY(BodyEdit, edits)
CAIRN_ARRAY(BodyDetail, editedDetails)
CAIRN_ARRAY(Handover, handovers)
CAIRN_ARRAY(EventRecord, events)

#undef CAIRN_ARRAY
#undef CAIRN_VIEW
#undef CAIRN_SHARED_ARRAY
