#include "worker/syntax/server/class_fields.h"

#include <array>

#include "support/text.h"
#include "worker/syntax/server/python_names.h"

namespace toolsweep {
namespace {

/// By a part of the name of a field's or a widget's class. The first that fits counts.
std::string_view ControlOfClass(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 25> kControls = {
      {{"Hidden", "hidden"},     {"Password", "password"}, {"Submit", "submit"},
       {"Radio", "radio"},       {"Multiple", "multiple"}, {"ManyToMany", "multiple"},
       {"Select", "select"},     {"Choice", "select"},     {"ForeignKey", "select"},
       {"OneToOne", "select"},   {"Boolean", "checkbox"},  {"Checkbox", "checkbox"},
       {"Textarea", "textarea"}, {"TextArea", "textarea"}, {"Email", "email"},
       {"URL", "url"},           {"Integer", "number"},    {"Decimal", "number"},
       {"Float", "number"},      {"Number", "number"},     {"DateTime", "text"},
       {"Date", "date"},         {"File", "file"},         {"Image", "file"},
       {"TextInput", "text"}}};
  for (const auto& [part, control] : kControls) {
    if (Contains(name, part)) return control;
  }
  return {};
}

class ClassFieldReader {
 public:
  ClassFieldReader(ServerApp& app, const ServerDefinition& owner) : app_(app), owner_(owner) {}

  /// Django's fields are required unless they say otherwise, and those of WTForms the reverse.
  ClassField Read(std::string_view name, const Term& call) {
    ClassField field{std::string(name)};
    const bool is_of_model = call.receiver().text == "models";
    if (const std::string_view control = ControlOfClass(call.text); !control.empty()) {
      field.type = control;
    }
    if (is_of_model && call.text == "TextField") field.type = "textarea";
    const bool is_relation = is_of_model && field.type != "text" && !call.text.ends_with("eField");
    field.label = TranslatedLiteral(call.Named(is_of_model ? "verbose_name" : "label"));
    if (field.label.empty() && !is_relation) field.label = TranslatedLiteral(call.At(0));
    if (app_.folder().stack == "django") {
      field.is_required = call.Named("required").text != "false" &&
                          call.Named("blank").text != "true" && !call.Named("default") &&
                          !call.Named("initial") && !(is_of_model && field.type == "checkbox");
    }
    AddLimits(field, call,
              {{"max_length", "maxlength"},
               {"min_length", "minlength"},
               {"max_value", "max"},
               {"min_value", "min"}});
    for (const Term& validator : call.Given("validators", 1).arguments())
      ApplyValidator(field, validator);
    if (const Term& choices = call.Named("choices")) {
      if (field.type != "radio" && field.type != "multiple") field.type = "select";
      field.choices = ChoicesOf(choices);
    }
    ApplyWidget(field, call.Named("widget"));
    if (call.Named("editable").text == "false" || call.Named("auto_now_add") ||
        call.Named("auto_now") || call.Named("disabled").text == "true") {
      field.type = "hidden";
    }
    return field;
  }

 private:
  using Renames = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  void AddLimits(ClassField& field, const Term& call, Renames renames) {
    for (const auto& [keyword, attribute] : renames) {
      const Term value = Constant(call.Named(keyword));
      if (value.Is(Term::Kind::kText)) field.limits.emplace_back(attribute, value.text);
    }
  }

  void ApplyValidator(ClassField& field, const Term& validator) {
    const std::string& name = validator.text;
    if (name.ends_with("Required")) field.is_required = true;
    if (name == "Email" || name == "URL") field.type = AsciiLower(name);
    if (name == "NumberRange") AddLimits(field, validator, {{"min", "min"}, {"max", "max"}});
    if (name == "Length") AddLimits(field, validator, {{"min", "minlength"}, {"max", "maxlength"}});
    if (name == "MinValueValidator") field.limits.emplace_back("min", validator.At(0).literal());
    if (name == "MaxValueValidator") field.limits.emplace_back("max", validator.At(0).literal());
  }

  ServerDefinition Find(const std::string& dotted) {
    const std::string in_class = std::string(owner_.statement->Defines()) + "." + dotted;
    const ServerDefinition own = FindPythonName(app_, in_class, owner_.file);
    return own ? own : FindPythonName(app_, dotted, owner_.file);
  }

  /// What a name stands for, or the term itself.
  Term Constant(const Term& term) {
    const bool is_name = term.Is(Term::Kind::kName) || term.Is(Term::Kind::kMember);
    const ServerDefinition found = is_name ? Find(term.Dotted()) : ServerDefinition();
    return found ? ReadTerm(found.statement->Assigned(), Tongue::kPython) : term;
  }

  std::vector<std::string> ChoicesOf(const Term& given) {
    const Term& name = given.text == "choices" && given.receiver() ? given.receiver() : given;
    const ServerDefinition found =
        given.Is(Term::Kind::kList) ? ServerDefinition() : Find(name.Dotted());
    std::vector<std::string> choices;
    if (found && found.statement->IsClass()) {
      for (const ServerStatement& member : found.statement->body) {
        const Term value = ReadTerm(member.Assigned(), Tongue::kPython);
        if (value.Is(Term::Kind::kText)) choices.push_back(value.text);
      }
      return choices;
    }
    // The names in another class's list are that class's.
    ServerDefinition holder = found && name.receiver() ? Find(name.receiver().Dotted()) : owner_;
    ClassFieldReader scope(app_, holder ? holder : owner_);
    const Term list = Constant(given);
    if (!list.Is(Term::Kind::kList)) return {};
    for (const Term& item : list.parts) {
      const Term value = scope.Constant(item.Is(Term::Kind::kList) ? item.At(0) : item);
      if (item.key.empty() && !value.Is(Term::Kind::kText)) return {};
      choices.push_back(item.key.empty() ? value.text : item.key);
    }
    return choices;
  }

  ServerApp& app_;
  ServerDefinition owner_;
};

}  // namespace

std::optional<ClassField> ReadClassField(ServerApp& app, const ServerDefinition& owner,
                                         const ServerStatement& statement) {
  const Term call = ReadTerm(statement.Assigned(), Tongue::kPython);
  if (!call.Is(Term::Kind::kCall) || (!call.text.ends_with("Field") && call.text != "ForeignKey")) {
    return std::nullopt;
  }
  return ClassFieldReader(app, owner).Read(statement.Target(), call);
}

void ApplyWidget(ClassField& field, const Term& widget) {
  const std::string_view control = ControlOfClass(widget.text);
  // A plain input still takes only what its field accepts.
  if (!control.empty() && (control != "text" || field.type == "textarea")) field.type = control;
  const std::string_view hint = TranslatedLiteral(widget.Named("attrs").Named("placeholder"));
  if (!hint.empty()) field.limits.emplace_back("placeholder", hint);
}

std::string_view TranslatedLiteral(const Term& term) {
  return (term.Is(Term::Kind::kCall) ? term.At(0) : term).literal();
}

}  // namespace toolsweep
