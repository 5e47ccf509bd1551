// The forms that Python code declares and a template only places: Django's and WTForms'.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "worker/syntax/server/server_app.h"

namespace toolsweep {

/// A field, as the control that it renders.
struct ClassField {
  std::string name;
  std::string label;
  /// An input's type, or "textarea" or "select".
  std::string type = "text";
  bool is_required = false;
  /// Attributes of HTML, such as "maxlength".
  std::vector<std::pair<std::string, std::string>> limits;
  /// Empty if they are only known at run time.
  std::vector<std::string> choices;
};

struct FormClass {
  std::string name;
  std::vector<ClassField> fields;

  const ClassField* Find(std::string_view field) const;
};

class FormClasses {
 public:
  explicit FormClasses(ServerApp& app) : app_(app) {}

  /// The class of the form that a template calls `variable`. `route` renders the template, if it is
  /// known, and `used` are the members that the template takes from the variable.
  std::optional<FormClass> Identify(std::string_view variable, const ServerRoute* route,
                                    const std::vector<std::string>& used);

 private:
  const std::vector<FormClass>& All();

  ServerApp& app_;
  std::optional<std::vector<FormClass>> all_;
};

/// "Due date" for "due_date".
std::string LabelOfFieldName(std::string_view name);

}  // namespace toolsweep
