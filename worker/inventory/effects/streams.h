// Observables that a class subscribes to for as long as it lives: a handler may only feed one, and
// leave the request to its operators.
#pragma once

#include <vector>

#include "worker/inventory/effects/subscribers.h"
#include "worker/syntax/evaluator.h"

namespace toolsweep {

/// The standing streams that the change feeds: those of the classes around it and, with
/// `everywhere`, those of each class that uses the service which owns the state. Failing
/// those, `everywhere` also gives the children that get the state as an input and react to it.
std::vector<Subscriber> StreamsFedBy(Evaluator& evaluator, const StateChange& change,
                                     bool everywhere);

/// The call of `post`, `delete` or the like that made the stream on which `callee` subscribes. Such
/// a stream sends its request for each subscriber, wherever it was made. Null if there is none.
const Value* RequestAwaitingSubscriber(const Value& callee);

}  // namespace toolsweep
