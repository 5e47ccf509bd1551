// What a zod, yup, valibot or Joi schema says about the fields of a form.
#pragma once

#include <string_view>
#include <vector>

#include "worker/inventory/elements/field.h"

namespace toolsweep {

/// The schema itself, looking through adapters such as `zodResolver(schema)`; null if it is none.
const Value* SchemaIn(Evaluator& evaluator, const Value& value);

/// The keys of an object schema.
std::vector<std::string_view> KeysOfSchema(Evaluator& evaluator, const Value& schema);

/// Applies the rule for the field's dotted name; false if the schema has none for a plain value.
bool ApplySchema(Evaluator& evaluator, const Value& schema, Field& field);

}  // namespace toolsweep
