// The page's views, by their `view` in the address. Each is fetched when it is first shown.

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} title
 * @property {() => Promise<import("preact").FunctionComponent>} load
 * @property {boolean} [isOneScreen] It has no start to go back to, so its own tab leaves it as it is.
 */

/** @type {View[]} */
export const VIEWS = [
  {
    id: "battlefield",
    title: "Battlefield",
    isOneScreen: true,
    load: async () => (await import("../battlefield/view.js")).BattlefieldView,
  },
  { id: "tables", title: "Tables", load: async () => (await import("../tables/view.js")).TablesView },
  { id: "play", title: "Play", load: async () => (await import("../play/view.js")).PlayView },
  { id: "tournament", title: "Event", load: async () => (await import("../event/view.js")).EventView },
  { id: "verify", title: "Verify", load: async () => (await import("../verify/view.js")).VerifyView },
];

/** @param {import("./address.js").Address} address */
export const viewAt = (address) => VIEWS.find(({ id }) => id === address.view) ?? VIEWS[0];
