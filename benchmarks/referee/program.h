#pragma once

#include "referee/trial.h"

namespace referee {

/// The main function of referee-ENGINE: lists the cases, or runs one and prints its result as one line of JSON.
int RunProgram(int argc, char** argv, const WorldFactory& factory);

}  // namespace referee
