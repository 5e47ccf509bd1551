#include "worker/syntax/server/form_classes.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>

#include "support/slug.h"
#include "support/text.h"
#include "worker/syntax/server/class_fields.h"
#include "worker/syntax/server/python_names.h"

namespace toolsweep {
namespace {

/// Of base classes visited for one form.
constexpr int kMaxFormBases = 24;

void PutField(std::vector<ClassField>& fields, ClassField field) {
  const auto known = std::ranges::find(fields, field.name, &ClassField::name);
  if (known == fields.end()) return fields.push_back(std::move(field));
  *known = std::move(field);
}

/// The fields of the forms that Django itself provides.
void AddStockFields(std::string_view base, std::vector<ClassField>& fields) {
  static const std::map<std::string_view, std::string_view> kStock = {
      {"AuthenticationForm", "username password"},
      {"UserCreationForm", "username password1 password2"},
      {"PasswordChangeForm", "old_password new_password1 new_password2"},
      {"SetPasswordForm", "new_password1 new_password2"},
      {"PasswordResetForm", "email"}};
  const auto stock = kStock.find(base);
  for (const std::string_view name : Split(stock == kStock.end() ? "" : stock->second, ' ')) {
    PutField(fields,
             {std::string(name), "", Contains(name, "password") ? "password" : "text", true});
  }
}

class FormClassReader {
 public:
  explicit FormClassReader(ServerApp& app) : app_(app) {}

  /// Of a form, a model, or a generic view that names a model's fields.
  std::vector<ClassField> FieldsOf(const ServerDefinition& type) {
    std::vector<ClassField> fields;
    if (!type || !type.statement->IsClass() || --budget_ < 0) return fields;
    const Term head = ReadTerm(type.statement->head.substr(5), Tongue::kPython);
    for (const Term& base : head.arguments()) {
      AddStockFields(base.text, fields);
      const ServerDefinition parent = FindPythonName(app_, base.Dotted(), type.file);
      if (parent.statement == type.statement) continue;
      for (ClassField& field : FieldsOf(parent)) PutField(fields, std::move(field));
    }
    const ServerStatement* meta = FindDefinition(type.statement->body, "Meta");
    AddModelFields(type.file, meta != nullptr ? meta->body : type.statement->body, fields);
    for (const ServerStatement& statement : type.statement->body) {
      if (auto field = ReadClassField(app_, type, statement)) PutField(fields, std::move(*field));
    }
    return fields;
  }

 private:
  void AddModelFields(std::string_view file, const ServerOutline& options,
                      std::vector<ClassField>& fields) {
    const auto option = [&](std::string_view name) {
      return FindAssigned(options, name, Tongue::kPython);
    };
    const Term model = option("model");
    if (!model) return;
    std::vector<ClassField> all = FieldsOf(FindPythonName(app_, model.Dotted(), file));
    std::vector<std::string> names = option("fields").Literals();
    if (names.empty() || names.front() == "__all__") {
      const std::vector<std::string> excluded = option("exclude").Literals();
      names.clear();
      for (const ClassField& field : all) {
        if (std::ranges::count(excluded, field.name) == 0) names.push_back(field.name);
      }
    }
    const Term widgets = option("widgets");
    const Term labels = option("labels");
    for (const std::string& name : names) {
      const auto known = std::ranges::find(all, name, &ClassField::name);
      ClassField field = known == all.end() ? ClassField{name} : *known;
      ApplyWidget(field, widgets.Named(name));
      if (labels.Named(name)) field.label = TranslatedLiteral(labels.Named(name));
      PutField(fields, std::move(field));
    }
  }

  ServerApp& app_;
  int budget_ = kMaxFormBases;
};

/// `createForm(PostType::class)` in the route's code, and the `->add('title', ...)` calls of that
/// type.
std::optional<FormClass> SymfonyFormOf(ServerApp& app, const ServerRoute& route) {
  static const RE2 kCreated(R"(createForm\(\s*(\w+)::class)");
  static const RE2 kAdded(R"(->(add\(\s*['"]))", RE2::Latin1);
  constexpr std::size_t kMaxCallBytes = 2000;
  FormClass form;
  if (!RE2::PartialMatch(route.code, kCreated, &form.name)) return std::nullopt;
  const std::string code =
      std::string(app.Text(app.FindSource(form.name + ".php", route.file))) + route.code;
  re2::StringPiece rest(code);
  for (re2::StringPiece start; RE2::FindAndConsume(&rest, kAdded, &start);) {
    const Term chain = ReadTerm(
        std::string_view(code).substr(start.data() - code.data(), kMaxCallBytes), Tongue::kPhp);
    const Term* call = &chain;
    while (call->receiver()) call = &call->receiver();
    ClassField field{call->At(0).text};
    ApplyWidget(field, call->At(1).receiver());
    field.is_required = call->At(2).Named("required").text != "false" && field.type != "checkbox";
    if (call->At(2).Named("disabled").text != "true") PutField(form.fields, std::move(field));
  }
  return form;
}

/// The class that the route's code gives the variable: `form = X(`, `"form": X(`, `form_class = X`.
std::string ClassGivenTo(std::string_view variable, std::string_view code) {
  const std::string name = variable == "form" ? "(?:form|form_class)" : RE2::QuoteMeta(variable);
  const RE2 given(R"(\b)" + name + R"re(["']?\]?\s*[=:]\s*((?:\w+\.)*[A-Z]\w*))re");
  std::string type;
  RE2::PartialMatch(code, given, &type);
  return type;
}

}  // namespace

const ClassField* FormClass::Find(std::string_view field) const {
  const auto found = std::ranges::find(fields, field, &ClassField::name);
  return found == fields.end() ? nullptr : &*found;
}

const std::vector<FormClass>& FormClasses::All() {
  static const RE2 kDeclares(R"((?m)^class \w+\([^)]*Form\b)", RE2::Latin1);
  if (all_) return *all_;
  all_.emplace();
  for (const std::string_view file : app_.SourcesEndingIn(".py")) {
    if (!RE2::PartialMatch(app_.Text(file), kDeclares)) continue;
    for (const ServerStatement& statement : app_.Outline(file)) {
      if (!statement.IsClass() || !Contains(statement.head, "Form")) continue;
      all_->push_back(
          {std::string(statement.Defines()), FormClassReader(app_).FieldsOf({file, &statement})});
    }
  }
  return *all_;
}

std::optional<FormClass> FormClasses::Identify(std::string_view variable, const ServerRoute* route,
                                               const std::vector<std::string>& used) {
  if (app_.framework().code == Tongue::kPhp && route != nullptr) return SymfonyFormOf(app_, *route);
  if (app_.framework().code != Tongue::kPython) return std::nullopt;
  if (route != nullptr) {
    std::string type = ClassGivenTo(variable, route->code);
    if (type.empty() && variable == "form") type = route->handler;
    FormClass named{type, FormClassReader(app_).FieldsOf(FindPythonName(app_, type, route->file))};
    AddStockFields(type, named.fields);
    if (!named.fields.empty()) return named;
  }
  const auto rank = [&](const FormClass& form) {
    const auto has = [&](const std::string& name) { return form.Find(name) != nullptr; };
    return std::tuple(std::ranges::count_if(used, has),
                      route != nullptr && Contains(route->code, form.name),
                      Slug(variable) != "form" && Slug(form.name).ends_with(Slug(variable)),
                      -std::ssize(form.fields));
  };
  const auto best = std::ranges::max_element(All(), {}, rank);
  if (best == All().end()) return std::nullopt;
  const auto [shared, is_mentioned, is_namesake, size] = rank(*best);
  const bool is_likely =
      2 * shared > std::ssize(used) || (used.empty() && (is_mentioned || is_namesake));
  return is_likely ? std::optional(*best) : std::nullopt;
}

std::string LabelOfFieldName(std::string_view name) {
  if (name.ends_with("_id")) name.remove_suffix(3);
  std::string label = ReplaceAll(name, "_", " ");
  if (!label.empty())
    label[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(label[0])));
  return label;
}

}  // namespace toolsweep
