// The names by which the parts of a lowered Svelte component find each other.
#pragma once

#include <string>
#include <string_view>

#include "worker/syntax/tree_builder.h"

namespace toolsweep {

/// The props that the script does not declare, which include slots and the handlers of events.
inline constexpr std::string_view kSvelteProps = "$$props";

/// The member of a component that holds what `bind:this` gives: the exports of its script.
inline constexpr std::string_view kSvelteExports = "$$exports";

/// The `get` of "svelte/store", under a name that no script may declare.
inline constexpr std::string_view kSvelteStoreReader = "$$get";

/// The event that tells of a change to a bound prop. Empty for sizes, media and flags such as
/// `open`, which no person sets for their own sake.
std::string SvelteBindingEvent(std::string_view prop);

/// "onClick" for the prop "onclick". Any other name stays.
std::string_view SveltePropName(TreeBuilder& builder, std::string_view name);

}  // namespace toolsweep
