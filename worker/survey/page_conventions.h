// The routers whose pages are components in a template language.
#pragma once

#include "worker/survey/conventions.h"

namespace toolsweep {

/// https://svelte.dev/docs/kit/routing
Convention SvelteKitConvention();

/// https://docs.astro.build/en/guides/routing/
Convention AstroConvention();

}  // namespace toolsweep
