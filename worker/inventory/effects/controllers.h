// A back end in the same repository, written as NestJS controllers, can show that a harmless
// sounding command destroys data. https://docs.nestjs.com/controllers
#pragma once

#include "worker/inventory/effects/effect.h"
#include "worker/syntax/evaluator.h"

namespace toolsweep {

/// The call with which the request's handler, or a method that it calls, always deletes many
/// records at once. Absent if there is none, or no controller answers the request.
Node BulkDeletionBehind(Evaluator& evaluator, const Effect& request);

}  // namespace toolsweep
