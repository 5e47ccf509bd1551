#pragma once

#include <optional>
#include <string_view>

#include "worker/syntax/server/form_classes.h"

namespace toolsweep {

/// The field that a statement in the class `owner` declares, if it declares one. The class is a
/// form or a model.
std::optional<ClassField> ReadClassField(ServerApp& app, const ServerDefinition& owner,
                                         const ServerStatement& statement);

/// Lets a widget such as `forms.Textarea(attrs=...)` change the field's control.
void ApplyWidget(ClassField& field, const Term& widget);

/// The text of a literal, also inside `_("...")`.
std::string_view TranslatedLiteral(const Term& term);

}  // namespace toolsweep
