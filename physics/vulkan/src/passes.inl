// Every shader, in the order of a step. The includer defines CAIRN_PASS(Name, solves, bytes), for the file name.comp.
//
// A pass that `solves` is built once for each kind of solver. `bytes` is its budget: what it reads and writes for one
// item, if no cache helps, in a dense pile of boxes or of hulls.

CAIRN_PASS(SumTiles, false, sizeof(uint))
CAIRN_PASS(ScanTiles, false, 2 * sizeof(uint))
CAIRN_PASS(CountDigits, false, sizeof(SortEntry) + sizeof(uint))
CAIRN_PASS(MoveByDigit, false, 2 * sizeof(SortEntry) + sizeof(uint))

CAIRN_PASS(ApplyEdits, false, 2 * sizeof(BodyEdit))
CAIRN_PASS(ApplyFields, false, kBodyBytes + 2 * sizeof(BodyDynamics))

CAIRN_PASS(PlaceLeaves, false, kBodyBytes + sizeof(Aabb) + 2 * sizeof(SortEntry))
CAIRN_PASS(BuildTree, false, sizeof(Aabb) + 3 * sizeof(TreeNode) + 4 * sizeof(SortEntry))
CAIRN_PASS(CountPairs, false, kSearchBytes)
CAIRN_PASS(WritePairs, false, kSearchBytes)

CAIRN_PASS(ListOldContacts, false, sizeof(Contact) + 3 * sizeof(uint))
CAIRN_PASS(UpdateManifolds, false, 2 * (sizeof(Contact) + sizeof(Manifold) + kBodyBytes))
CAIRN_PASS(FindPieces, false, sizeof(Contact) + kMeetingBytes)
CAIRN_PASS(CollidePieces, false, sizeof(PiecePair) + kMeetingBytes + kHullPairBytes)
CAIRN_PASS(BuryEdges, false, sizeof(PiecePair) + kMeetingBytes)
CAIRN_PASS(GroupPatches, false, sizeof(PairPlan) + sizeof(PiecePair))
CAIRN_PASS(WriteManifolds, false, sizeof(PiecePair) + 2 * (sizeof(Contact) + sizeof(Manifold)) + kMeetingBytes)
CAIRN_PASS(SmoothSeams, false, sizeof(Contact) + 2 * sizeof(uint))
CAIRN_PASS(ApplyMaterials, false, sizeof(Contact) + 2 * sizeof(uint))

CAIRN_PASS(JoinIslands, false, sizeof(Contact) + 8 * sizeof(uint))
CAIRN_PASS(JoinJoints, false, 14 * sizeof(uint))
CAIRN_PASS(MeetSurfaces, false, kSearchBytes + kMeetingBytes + sizeof(SurfacePlane))
CAIRN_PASS(GatherPartners, false, kMaxPartners * sizeof(NeighborState))
CAIRN_PASS(SurveyBodies, false, sizeof(Island) + 8 * sizeof(uint))
CAIRN_PASS(SurveyContacts, false, sizeof(Contact) + sizeof(Island) + 2 * sizeof(BodyState))
CAIRN_PASS(SurveyJoints, false, sizeof(JointTerms) + sizeof(Island) + 2 * sizeof(BodyState))
CAIRN_PASS(JudgeBodies, false, sizeof(Island) + sizeof(Verdict))
CAIRN_PASS(HandOver, false, sizeof(Contact) + 4 * sizeof(uint))

CAIRN_PASS(KeepColors, false, sizeof(Contact) + 8 * sizeof(uint))
CAIRN_PASS(BidForColors, false, sizeof(SortEntry))
CAIRN_PASS(TakeColors, false, sizeof(SortEntry))
CAIRN_PASS(StoreColors, false, sizeof(SortEntry) + sizeof(uint))

CAIRN_PASS(ChooseIslands, false, sizeof(Island) + 2 * sizeof(Verdict))
CAIRN_PASS(AssignGroups, false, sizeof(SortEntry) + 4 * sizeof(uint))

CAIRN_PASS(LaunchColors, false, sizeof(Tally))
CAIRN_PASS(CountSplits, false, sizeof(Contact) + sizeof(MotionSum))

CAIRN_PASS(StartMotions, true, sizeof(BodyState) + sizeof(BodyDynamics) + sizeof(Motion))
CAIRN_PASS(LendInertia, true, 2 * sizeof(JointTerms) + sizeof(JointedBody))
CAIRN_PASS(PrepareJoints, true, kJointBytes + 3 * (sizeof(RowTerms) + sizeof(RowState)))
CAIRN_PASS(PrepareContacts, true, sizeof(Contact) + sizeof(Manifold) + kSweepBytes + 2 * sizeof(BodyState))
CAIRN_PASS(StartParticles, false, kMaxPartners * sizeof(PartnerWork))
CAIRN_PASS(BounceContacts, true, kSweepBytes)
CAIRN_PASS(AccelerateBodies, true, 5 * sizeof(Twist))
CAIRN_PASS(StepParticles, false, 0)  // counted by its sub-steps; see ParticleMirror::CountSweptBytes()
CAIRN_PASS(PushJoints, true, kJointBytes)
CAIRN_PASS(PushContacts, true, kSweepBytes)
CAIRN_PASS(DisplaceBodies, true, 5 * sizeof(Twist))
CAIRN_PASS(RelaxJoints, true, 2 * kJointBytes)
CAIRN_PASS(RelaxContacts, true, kSweepBytes)
CAIRN_PASS(RecordReactions, true, 3 * sizeof(Twist))
CAIRN_PASS(MergeSplits, false, 2 * sizeof(MotionSum) + 6 * sizeof(Twist))
CAIRN_PASS(SolveIslands, true, 0)  // counted by its sub-steps; see Dispatcher::AddCost()
CAIRN_PASS(FinishContacts, true, sizeof(StoredConstraint) + 14 * sizeof(float))

CAIRN_PASS(CountEvents, false, sizeof(Contact) + sizeof(Manifold) + 2 * sizeof(BodyState))
CAIRN_PASS(WriteEvents, false, 2 * sizeof(uint))
CAIRN_PASS(FinishJoints, true, kJointBytes + 3 * sizeof(RowState))
CAIRN_PASS(CommitParticles, false, kMaxPartners * sizeof(PartnerWork))
CAIRN_PASS(CommitBodies, true, 2 * sizeof(BodyState) + sizeof(BodyDynamics) + sizeof(Motion))

#undef CAIRN_PASS
