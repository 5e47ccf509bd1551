/** The app has a page for each. Every second one has stars on its rows, and the others a notice. */
export const SECTIONS = [
  "invoice", "order", "product", "supplier", "contract", "shipment",
  "campaign", "project", "asset", "expense", "meeting", "report",
].map((noun, index) => ({ noun, hasStars: index % 2 === 0 }));

export const ROLES = ["admin", "editor", "viewer"];
