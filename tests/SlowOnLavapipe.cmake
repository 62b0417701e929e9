# The tests whose Vulkan form takes lavapipe many seconds each, mostly for its thousands of sub-steps. `ctest -C Slow`
# runs them, and so does the GPU's bundle.
set(slow_tests
  AnyParticles.StayFinite*
  Attachment.ABodyOnARopeSwings*
  Attachment.AHeavyBodyStretches*
  Bridge.ALightAndAHeavyPlayer*
  Chains.CatchesAFallingLoad*
  Chains.DoesNotStretch*
  Chains.NeverGainsEnergy*
  Chains.OfHingesOrOfCones*
  Chains.OfRopes*
  Chains.WrapsRoundABar*
  ConfinedJoint.DrivesAPiston*
  ConfinedJoint.SwingsInAPlane*
  Contradiction.*
  ConvexRest.Tumbling*
  ConvexRolling.RockingAndWobbling*
  Dropped.IsCarriedAtTheSize*
  Dropped.IsCarriedByEveryType/C*
  Dropped.IsCarriedByEveryType/Tapered*
  Floor.NothingCatches*
  JointFrames.WorkTenKilometres*
  JointFreedoms.TwoJoinedBodies*
  Loop.ALoadThatTwists*
  Loop.APlankBridge*
  Loop.RandomLinkages*
  OpenMesh.CarriesBodiesOfTwoMillimetres*
  Pendulum.*
  RandomCallsOnADevice.*
  RollingGround.Tumbling*
  SelfCollision.GrainsFillABin*
  Spring.AWhipping*
  Spring.OneTooStiff*
  Spring.StretchesByItsLoad*
  Swerves.NoSpinningShape*)
list(TRANSFORM slow_tests APPEND Vulkan)
list(JOIN slow_tests : slow_filter)
set(CAIRN_SLOW_FILTER ${slow_filter} CACHE INTERNAL "")
