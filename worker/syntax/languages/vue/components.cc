#include "worker/syntax/languages/vue/components.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/lowering.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxVueLayers = 16;
constexpr std::string_view kComponentsFolder = "/components/";

std::string NuxtConfigOf(Project& project, std::string_view folder) {
  const auto path = FindScript(project.files(), JoinPath(folder, "nuxt.config"));
  return path ? BlankComments(project.Text(*path)) : "";
}

/// "BaseFormInput" for base/form/Input.vue and base/form/FormInput.vue.
std::string NuxtComponentName(std::string_view file) {
  const std::string name = ComponentNameOfFile(file);
  const std::string prefix = ComponentName(DirName(file));
  for (std::size_t at = 0; at < prefix.size(); ++at) {
    const std::string_view rest = std::string_view(prefix).substr(at);
    const auto starts_word = [](char byte) { return byte < 'a' || byte > 'z'; };
    if (starts_word(rest[0]) && name.starts_with(rest) && starts_word(name[rest.size()]))
      return prefix.substr(0, at) + name;
  }
  return prefix + name;
}

/// The module that `text` imports as its default `name`; empty if there is none.
std::string ModuleImportedAs(std::string_view text, const std::string& name) {
  const RE2 import(fmt::format(R"re(\bimport\s+{}\s*(?:,[^"']*)?\sfrom\s*["']([^"']+))re", name),
                   RE2::Latin1);
  std::string specifier;
  RE2::PartialMatch(text, import, &specifier);
  return specifier;
}

}  // namespace

std::vector<std::string> VueLayersOf(Project& project, std::string_view package) {
  static const RE2 kQuoted(R"re(["']([^"']+)["'])re", RE2::Latin1);
  std::vector<std::string> layers = {std::string(package)};
  for (std::size_t next = 0; next < std::min(layers.size(), kMaxVueLayers); ++next) {
    const std::string folder = layers[next];
    const std::string config = NuxtConfigOf(project, folder);
    re2::StringPiece rest(PropertyText(config, "extends"));
    for (std::string layer; RE2::FindAndConsume(&rest, kQuoted, &layer);) {
      const std::optional<std::string> found =
          layer.starts_with('.') ? JoinPath(folder, layer)
                                 : project.resolver().packages().FindByName(folder, layer);
      const auto holds_it = [&](const std::string& known) { return IsWithin(*found, known); };
      if (found && std::ranges::none_of(layers, holds_it)) layers.push_back(*found);
    }
  }
  return layers;
}

VueComponents::VueComponents(Project& project, std::string_view package) {
  std::vector<std::string_view> components;
  for (const std::string& layer : VueLayersOf(project, package)) {
    for (const std::string& path : project.files().Under(layer)) {
      if (path.ends_with(".vue") && Contains("/" + path, kComponentsFolder))
        components.push_back(path);
      if (IsScriptPath(path) && project.Mentions(path, ".component(")) AddRegistered(project, path);
    }
  }
  const std::string config = NuxtConfigOf(project, package);
  const bool has_prefixes = !config.empty() && PropertyText(config, "pathPrefix") != "false";
  const auto add_with_prefixes = [&] {
    for (const std::string_view path : components) {
      const std::size_t folder = ("/" + std::string(path)).find(kComponentsFolder);
      Add(NuxtComponentName(path.substr(folder + kComponentsFolder.size() - 1)), path);
    }
  };
  if (has_prefixes) add_with_prefixes();
  for (const std::string_view path : components) Add(ComponentNameOfFile(path), path);
  if (!has_prefixes) add_with_prefixes();
}

const VueComponents& VueComponents::Of(Project& project, std::string_view path) {
  return project.Derived<VueComponents>(project.resolver().packages().Owner(DirName(path)));
}

/// The first to take a name keeps it, and a file is known by the first name that it gets.
void VueComponents::Add(std::string name, std::string_view path) {
  const auto [entry, is_new] = files_.try_emplace(std::move(name), path);
  if (is_new) names_.try_emplace(path, entry->first);
}

/// app.component("save-button", Button)
void VueComponents::AddRegistered(Project& project, std::string_view path) {
  static const RE2 kRegistration(
      R"re(\.component\(\s*["']([\w-]+)["']\s*,\s*(?:(\w+)\s*\)|[^"';]*?(?:import|require)\(\s*["']([^"']+)))re",
      RE2::Latin1);
  if (Contains(path, ".test.") || Contains(path, ".spec.")) return;
  const std::string text = BlankComments(project.Text(path));
  re2::StringPiece rest(text);
  for (std::string name, variable, specifier;
       RE2::FindAndConsume(&rest, kRegistration, &name, &variable, &specifier);) {
    const Resolution& file = project.resolver().Resolve(
        path, variable.empty() ? specifier : ModuleImportedAs(text, variable));
    if (file.kind == Resolution::Kind::kFile) Add(ComponentName(name), file.target);
  }
}

std::string_view VueComponents::FileOf(std::string_view name) const {
  const auto found = files_.find(name);
  return found == files_.end() ? std::string_view() : found->second;
}

std::string VueComponents::NameOf(std::string_view path) const {
  const auto found = names_.find(path);
  return found == names_.end() ? ComponentNameOfFile(path) : std::string(found->second);
}

}  // namespace toolsweep
