import { kept } from "../../parts/device.js";

/** The name with which this device last started or joined a game. */
export const ownName = kept("play/name", "");
