// Every shader, in the order of a step. The includer defines CAIRN_PASS(Name), for the file name.comp.

CAIRN_PASS(SumTiles)
CAIRN_PASS(ScanTiles)
CAIRN_PASS(CountDigits)
CAIRN_PASS(MoveByDigit)

CAIRN_PASS(ApplyEdits)

CAIRN_PASS(PlaceLeaves)
CAIRN_PASS(BuildTree)
CAIRN_PASS(CountPairs)
CAIRN_PASS(WritePairs)

CAIRN_PASS(ListOldContacts)
CAIRN_PASS(UpdateManifolds)
CAIRN_PASS(SmoothSeams)

CAIRN_PASS(JoinIslands)
CAIRN_PASS(SurveyBodies)
CAIRN_PASS(SurveyContacts)
CAIRN_PASS(JudgeBodies)

CAIRN_PASS(KeepColors)
CAIRN_PASS(BidForColors)
CAIRN_PASS(TakeColors)
CAIRN_PASS(StoreColors)

CAIRN_PASS(ChooseIslands)
CAIRN_PASS(AssignGroups)

CAIRN_PASS(LaunchColors)
CAIRN_PASS(CountSplits)

CAIRN_PASS(StartMotions)
CAIRN_PASS(PrepareContacts)
CAIRN_PASS(BounceContacts)
CAIRN_PASS(AccelerateBodies)
CAIRN_PASS(PushContacts)
CAIRN_PASS(DisplaceBodies)
CAIRN_PASS(RelaxContacts)
CAIRN_PASS(RecordReactions)
CAIRN_PASS(MergeSplits)
CAIRN_PASS(FinishContacts)
CAIRN_PASS(SolveIslands)

CAIRN_PASS(CountEvents)
CAIRN_PASS(WriteEvents)
CAIRN_PASS(CommitBodies)
