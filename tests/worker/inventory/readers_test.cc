#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TinyApp PageShowing(const std::string& setup, const std::string& markup,
                    const std::string& top = "") {
  return TinyApp(FileMap{{"home.jsx", "import { useQuery } from '@tanstack/react-query';" + top +
                                          "export function Home() {" + setup + "return <main>" +
                                          markup + "</main>; }"}});
}

std::vector<std::string> ReaderIds(const TinyApp& app) {
  std::vector<std::string> ids;
  for (const Json& tool : app.readers()) ids.push_back(StringAt(tool, "id"));
  return ids;
}

constexpr const char* kLoadsOrders = "const { data: orders } = useQuery({});";
constexpr const char* kOrderRows =
    "<ul>{orders.map((order) => <li key={order.id}>{order.total}</li>)}</ul>";

TEST(Readers, ALoopOverLoadedDataIsReadByRowAndKey) {
  const TinyApp app = PageShowing(kLoadsOrders, kOrderRows);
  ASSERT_THAT(ReaderIds(app), ElementsAre("list_orders"));
  const Json& tool = app.readers()[0];
  EXPECT_EQ(tool["mutating"], false);
  EXPECT_EQ(tool["annotations"], Json({{"readOnlyHint", true}, {"untrustedContentHint", true}}));
  EXPECT_EQ(tool["drive"]["row"], true);
  EXPECT_THAT(StringAt(tool, "description"), HasSubstr("with total"));
  EXPECT_THAT(app.marked().at("home.jsx"),
              testing::ContainsRegex("<li data-mcp-list-orders-[0-9a-f]+=.order.id. key"));
  EXPECT_EQ(TinyApp(app.marked()).readers(), app.readers());
}

TEST(Readers, AFormsComplaintsAreNoDataButALogOfErrorsIs) {
  const auto readers_of = [](const std::string& list) {
    return ReaderIds(
        PageShowing("const { data: " + list + " } = useQuery({});",
                    "<ul>{" + list + ".map((one) => <li key={one.id}>{one.text}</li>)}</ul>"));
  };
  EXPECT_THAT(readers_of("errorList"), IsEmpty());
  EXPECT_THAT(readers_of("errorMessages"), IsEmpty());
  EXPECT_THAT(readers_of("errorReports"), testing::SizeIs(1));
  EXPECT_THAT(readers_of("orderList"), testing::SizeIs(1));
}

TEST(Readers, ARowComponentThatDropsAttributesIsMarkedInside) {
  const TinyApp app =
      PageShowing(kLoadsOrders, "{orders.map((o) => <OrderRow key={o.id} order={o} />)}",
                  "const OrderRow = ({ order }) => <p>{order.total}</p>;");
  ASSERT_THAT(ReaderIds(app), ElementsAre("list_orders"));
  EXPECT_THAT(app.marked().at("home.jsx"), testing::ContainsRegex("<p data-mcp-[^=]+=.order.id.>"));
}

TEST(Readers, ATableComponentAndARecordAreReadAsText) {
  const TinyApp app =
      PageShowing("const { data: order } = useQuery({}), { data: refunds } = useQuery({});",
                  "<dl><dt>{order.number}</dt><dd>{order.total} {format(order.date)}</dd></dl>"
                  "<Table dataSource={refunds} />",
                  "import { Table } from 'antd';");
  ASSERT_THAT(ReaderIds(app), ElementsAre("list_refunds", "get_order"));
  EXPECT_FALSE(app.readers()[1]["drive"].contains("row"));
  EXPECT_THAT(app.marked().at("home.jsx"), HasSubstr("<dl data-mcp-get-order-"));
}

TEST(Readers, ConstantsChoicesNavigationAndSecretsGetNone) {
  EXPECT_THAT(ReaderIds(PageShowing("const orders = [{ id: 1, total: 2 }];", kOrderRows)),
              IsEmpty());
  for (const std::string& markup : std::vector<std::string>{
           "<select>{orders.map((o) => <option key={o.id}>{o.total}</option>)}</select>",
           std::string("<nav>") + kOrderRows + "</nav>",
           std::string("<Dialog>") + kOrderRows + "</Dialog>",
           "{orders.map((o) => <p key={o.id}>{o.name} {o.accessToken}</p>)}",
           "{orders.map((o) => <Line key={o.id} of={o} />)}",
           "<p>{orders.first} <b>{orders.last}</b></p>"}) {
    EXPECT_THAT(ReaderIds(PageShowing(kLoadsOrders, markup,
                                      "const Line = ({ of }) => <p>{of.secret}</p>;")),
                IsEmpty())
        << markup;
  }
}

TEST(Readers, TheMarkerOfAnotherToolIsNoSecret) {
  const auto readers_with = [](const std::string& attribute) {
    return ReaderIds(PageShowing(
        kLoadsOrders, "{orders.map((o) => <p key={o.id}>{o.total}<b " + attribute + " /></p>)}"));
  };
  EXPECT_THAT(readers_with("data-mcp-create-token-12ab34"), ElementsAre("list_orders"));
  EXPECT_THAT(readers_with("data-token"), IsEmpty());
}

TEST(Readers, WhatAnInputOrAToasterRepeatsGetsNone) {
  const auto readers_in = [](const std::string& component) {
    return ReaderIds(TinyApp(FileMap{
        {"a.jsx", "export const " + component + " = ({ orders }) => " + kOrderRows + ";"}}));
  };
  EXPECT_THAT(readers_in("InputDateRange"), IsEmpty());
  EXPECT_THAT(readers_in("Toaster"), IsEmpty());
  EXPECT_THAT(readers_in("Inbox"), ElementsAre("list_orders"));
}

TEST(Readers, TheNounIsTheThingAndNotAnAbbreviationOrARank) {
  const auto readers_of = [](const std::string& list, const std::string& item) {
    const std::string loop = list + ".map((" + item + ") => <li key={1}>{" + item + ".title}</li>)";
    return ReaderIds(TinyApp(FileMap{
        {"a.jsx", "export const Photos = ({ " + list + " }) => <ul>{" + loop + "}</ul>;"}}));
  };
  EXPECT_THAT(readers_of("results", "im"), ElementsAre("list_photos"));
  EXPECT_THAT(readers_of("results", "job"), ElementsAre("list_jobs"));
  EXPECT_THAT(readers_of("top3", "holding"), ElementsAre("list_top3_holdings"));
  EXPECT_THAT(readers_of("dnsRecords", "one"), ElementsAre("list_dns_records"));
}

}  // namespace
}  // namespace toolsweep
