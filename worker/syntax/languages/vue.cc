// Single-file components of Vue 2 and 3.
//
//     export default function Name($props) {
//       const this = createInstance(options, $props);
//       the statements of <script setup>
//       const {declared props and events, ...$attrs} = $props;
//       return <>the template</>;
//     }
#include <fmt/format.h>
#include <re2/re2.h>

#include "support/text.h"
#include "worker/syntax/language.h"
#include "worker/syntax/languages/vue/components.h"
#include "worker/syntax/languages/vue/markup.h"
#include "worker/syntax/languages/vue/names.h"

namespace toolsweep {
namespace {

void RefuseUnreadTemplate(const VueBlock& markup) {
  if (const std::string language = markup.Attribute("lang");
      !language.empty() && language != "html")
    throw Unparsable(fmt::format("its template is written in {}", OneLine(language)));
  if (!markup.Attribute("src").empty()) throw Unparsable("its template is in another file");
}

void AppendVueComponent(TreeBuilder& builder, const SourceText& source) {
  const VueBlocks blocks = SplitVueBlocks(builder.source());
  if (blocks.markup) RefuseUnreadTemplate(*blocks.markup);
  VueScript script(builder, blocks);
  VueScope scope(builder, source, script);
  // The template comes first, since it adds to the imports and to the props.
  const Tree markup = builder.Aside([&] {
    if (blocks.markup)
      AppendVueMarkup(scope, builder.SpanOf(blocks.markup->content), script.inherits_attributes());
  });
  scope.AppendImports();
  script.AppendModule();
  const auto append_statements = [&] {
    script.AppendBody();
    scope.AppendAttrs();
  };
  const std::string name = VueComponents::Of(source.project, source.path).NameOf(source.path);
  AppendComponent(builder, builder.Keep(name), kVueProps, append_statements, [&] {
    for (Node node : Node(&markup, 0).children()) AppendCopy(builder, node);
  });
}

bool MayBindVueAction(const SourceText& source) {
  static const RE2 kBinding(
      R"([\s(](?:@[a-z]|v-on:|v-model|v-for|:on-?[a-zA-Z])|\.sync=|\smethod=|<(?:[\w-]*[Ff]orm|button|input)\b|)"
      R"(\b(?:onClick|onSelect|action|handler|command|click)\s*[:(]|<template\s+(?:lang|src))",
      RE2::Latin1);
  return RE2::PartialMatch(source.text, kBinding);
}

std::string VueBoundAttribute(std::string_view name, std::string_view key) {
  // A template sees the props by their bare names.
  const std::string value = ReplaceAll(key, fmt::format("{}.", kVueProps), "");
  return fmt::format(R"(:{}="{}")", name, ReplaceAll(value, "\"", "&quot;"));
}

}  // namespace

const Language& VueLanguage() {
  static const Language kVue{.suffixes = {".vue"},
                             .holds = Language::Holds::kComponents,
                             .append = AppendVueComponent,
                             .may_bind_action = MayBindVueAction,
                             .keyed_attribute = VueBoundAttribute};
  return kVue;
}

}  // namespace toolsweep
