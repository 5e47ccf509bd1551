#pragma once

#include <string_view>
#include <vector>

namespace toolsweep {

using Words = std::vector<std::string_view>;

/// A program that serves an app during development.
struct DevServer {
  std::string_view program;
  Words not_serving;  ///< Sub-commands that do something else.
  Words serving;      ///< If any are given, only these sub-commands serve.
  int port = 0;
  std::string_view config;  ///< The configuration file's name starts with this.
  std::string_view block;   ///< The key in it under which `port` stands; none: PORT.
};

/// A way to build a web app. File patterns are relative to the app; in them "@" stands for the
/// extension of any script, and "**" for any text.
struct Stack {
  std::string_view id;
  std::vector<Words> needs;  ///< One dependency out of each group.
  Words pages;               ///< One of these exists in an app, and none in a library.
  Words entries;             ///< The module that every page loads, best first.
  /// The pages are plain HTML whose script tag names the entry, or that a server supplies.
  bool html_hosted = false;
  std::string_view start;  ///< Serves the app, if it has no script for that.
  /// What we cannot read of it yet, such as "Ember templates". Empty if we read it all.
  std::string_view unread;
};

const std::vector<DevServer>& DevServers();

/// The most specific first: the first that fits a folder is its stack.
const std::vector<Stack>& Stacks();

/// HTML with its scripts: what a site is when no other stack fits.
const Stack& StaticSiteStack();

/// Where bundlers look for the page that hosts an app.
const Words& HostPages();

}  // namespace toolsweep
