#include "worker/verify/crawl/crawler.h"

#include <algorithm>

#include "support/text.h"
#include "worker/verify/crawl/frontier.h"
#include "worker/verify/routes.h"
#include "worker/verify/session.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxOpenersPerPage = 12;

class Crawler {
 public:
  Crawler(Session& session, const Json& spec)
      : session_(session),
        spec_(spec),
        frontier_(RoutesIn(spec), session.app().route_params, StringsAt(spec, "avoid")),
        block_(session.browser(), [&session](const Request& request) {
          return (session.app().IsWrite(request) || request.IsActionLink()) &&
                 !session.sign_in().IsPartOfLogin(request);
        }) {}

  Json Run() {
    for (const Json& route : Member(spec_, "routes")) {
      drives_[StringAt(route, "route")] = Member(route, "drives");
      if (IsTrue(route, "skip")) frontier_.Skip(StringAt(route, "route"));
      frontier_.AddLink("", StringAt(route, "place"), /*is_hazard=*/false);
    }
    while (const std::optional<CrawlFrontier::Stop> stop = frontier_.Next()) Visit(*stop);
    // Inside the block, since a page may write as it goes.
    session_.Park();

    std::set<std::string> stopped;
    for (const Request& write : block_.stopped()) stopped.insert(write.Summary());
    Json result = {{"pages", std::move(pages_)}, {"stopped", stopped}, {"loginForm", login_form_}};
    for (const std::string& route : frontier_.Avoided())
      result["avoided"].push_back({{"route", route}});
    for (const std::string& place : frontier_.undeclared())
      result["undeclared"].push_back({{"place", place}});
    return result;
  }

 private:
  static std::vector<std::string> RoutesIn(const Json& spec) {
    std::vector<std::string> routes;
    for (const Json& route : Member(spec, "routes")) routes.push_back(StringAt(route, "route"));
    return routes;
  }

  std::string Here() { return session_.app().PlaceIn(session_.page().url()); }

  void Visit(const CrawlFrontier::Stop& stop) {
    try {
      session_.Open(session_.app().UrlOf(stop.place));
      if (login_form_.is_null() && session_.app().role.empty()) NoteLoginForm();
      const std::string outcome = OutcomeOfLoad();
      if (outcome != "shown") {
        Record(stop, outcome);
      } else if (FitOfRoute(Here(), stop.route) >= 0) {
        Explore(stop);
      } else {
        FollowRedirect(stop);
      }
    } catch (const PageError&) {
      Record(stop, "broken");
    }
  }

  void FollowRedirect(const CrawlFrontier::Stop& stop) {
    const std::string here = Here();
    // A parent route often redirects to its first child, and is then shown around it.
    const bool is_child = here.starts_with(stop.place + (stop.place.ends_with('/') ? "" : "/")) &&
                          !IsTrue(session_.probe().Ask("loginSigns", {""}), "showsForm");
    if (const auto landed = frontier_.Arrive(here)) Explore(*landed);
    if (!is_child) return void(Record(stop, "refused"));
    const auto child = std::find_if(pages_.begin(), pages_.end(), [&](const Json& page) {
      return StringAt(page, "place") == here && page.contains("controls");
    });
    if (child == pages_.end()) return Explore(stop);
    Json controls = Member(*child, "controls");
    Record(stop, "shown")["controls"] = std::move(controls);
  }

  std::string OutcomeOfLoad() {
    const int status = session_.page().DocumentStatus();
    if (status >= 400 && status < 500) return "refused";
    const bool is_broken = status >= 500 || session_.page().shows_error_page() ||
                           IsTrue(session_.probe().Ask("overview"), "blank");
    return is_broken ? "broken" : "shown";
  }

  void NoteLoginForm() {
    if (Here().empty() || session_.page().shows_error_page()) return;
    login_form_ = session_.probe().Ask("describeLogin");
    if (login_form_.is_object()) login_form_["route"] = Here();
  }

  Json& Record(const CrawlFrontier::Stop& stop, const std::string& outcome) {
    return pages_.emplace_back(Json{
        {"route", stop.route}, {"place", stop.place}, {"from", stop.from}, {"outcome", outcome}});
  }

  void Explore(const CrawlFrontier::Stop& stop) {
    const Json& drives = drives_[stop.route];
    const std::string url = session_.page().url();
    Json controls = Json::array();
    const Json at_rest = Scan(stop, drives.is_object() ? drives : Json::object(), controls);
    const Json captions = StringsAt(spec_, "openers");
    std::size_t pressed = 0;
    for (const Json& name : session_.probe().Ask("openerNames", {captions})) {
      if (IsHazardous(name.get<std::string>()) || ++pressed > kMaxOpenersPerPage) continue;
      if (Press(stop, url, "pressOpener", {captions, name})) {
        Scan(stop, Json::object(), controls);
        if (session_.probe().Ask("dismiss") == true) continue;
      }
      session_.Open(url);
    }
    // What came late has come by now, but was behind whatever was open.
    if (pressed > 0) Scan(stop, Json::object(), controls);
    if (frontier_.HasUnreachedChild(stop.route)) Press(stop, url, "pressRow", {});
    Json& page = Record(stop, "shown");
    page["controls"] = std::move(controls);
    for (const std::string& id : StringsAt(at_rest, "available"))
      page["available"].push_back({{"id", id}});
  }

  /// Adds the controls that are new to `controls`, and the links to the frontier.
  Json Scan(const CrawlFrontier::Stop& stop, const Json& drives, Json& controls) {
    Json seen = session_.probe().Ask("scan", {drives});
    for (const Json& control : Member(seen, "controls")) {
      if (std::find(controls.begin(), controls.end(), control) == controls.end())
        controls.push_back(control);
    }
    for (const Json& link : Member(seen, "links")) {
      const std::string url = StringAt(link, "url");
      const std::string place = session_.app().PlaceIn(url);
      if (place.ends_with("/index.html") && frontier_.RouteOf(place).empty()) continue;
      // The query is never loaded, so what a link does by its query says nothing about its page.
      const bool acts = IsTrue(link, "acts") || IsHazardousLink(StringAt(link, "text"));
      if (!acts || !(Contains(url, "?") || url.ends_with('#') || place == Here()))
        frontier_.AddLink(stop.route, place, acts);
    }
    return seen;
  }

  /// False if it led to another page, which then counts as linked.
  bool Press(const CrawlFrontier::Stop& stop, const std::string& url, std::string_view helper,
             const std::vector<Json>& arguments) {
    try {
      session_.probe().Act(helper, arguments);
    } catch (const PageError&) {
      // The page has gone, which its address shows.
    }
    session_.probe().Settle();
    if (session_.page().shows_error_page()) return false;
    if (PlaceOf(session_.page().url()) == PlaceOf(url)) return true;
    frontier_.AddLink(stop.route, Here(), /*is_hazard=*/false);
    return false;
  }

  Session& session_;
  const Json& spec_;
  CrawlFrontier frontier_;
  const Browser::WriteBlock block_;
  std::map<std::string, Json> drives_;
  Json pages_ = Json::array();
  Json login_form_;
};

}  // namespace

Json CrawlPages(Session& session, const Json& spec) { return Crawler(session, spec).Run(); }

}  // namespace toolsweep
