// The saved packs that this device remembers.
import { kept } from "../parts/device.js";

/** @typedef {{packId: string, name: string}} OwnPack */

const stored = kept("tables.own", /** @type {OwnPack[]} */ ([]));

/** The newest first. */
export const ownPacks = () => stored.value;

/** @param {string} packId */
export const isOwn = (packId) => stored.value.some((pack) => pack.packId === packId);

/** @param {string} packId */
const without = (packId) => stored.value.filter((pack) => pack.packId !== packId);

/** @param {OwnPack} pack */
export const remember = (pack) => stored.set([pack, ...without(pack.packId)]);

/** @param {string} packId */
export const forget = (packId) => stored.set(without(packId));
