// Dialogs that code opens by their class, and that hand a result back when they close.
#pragma once

#include <vector>

#include "worker/syntax/evaluator.h"

namespace toolsweep {

/// The methods and fields of components and services in which the class is opened as a dialog.
std::vector<Node> MembersThatOpen(Evaluator& evaluator, Node dialog_class);

}  // namespace toolsweep
