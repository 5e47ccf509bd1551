// What a tool's parameters are called, and those that only a person's wiring could fill.
#pragma once

#include <string>
#include <vector>

#include "worker/inventory/action.h"
#include "worker/inventory/tools/drive.h"

namespace toolsweep {

/// Names a field as the page does, where it has only the name of a variable: `name` for `siteName`.
/// Two fields never get one name.
void NameParamsPlainly(std::vector<Field>& fields);

/// The fields that the tool takes. A wired tool takes only what its drive fills, and a field of its
/// that is called `key` is renamed, in the drive too, if a row needs that name.
std::vector<Field> ParamsOfTool(const Action& action, Wiring& wiring);

/// "use case" for a filter's checkbox in `useCases.map((useCase) => ...)`; else empty.
std::string FilterOfRow(const Action& action);

}  // namespace toolsweep
