// The tool that places a control point.

/** @type {import("./turn.js").Tool} */
export const controlPoints = {
  hint({ state }) {
    const isFirst = state.layout.objectives.length === 0;
    return `Tap the map to place ${isFirst ? "the central" : "a"} control point: ${state.objectivesLeft} to go.`;
  },

  action: ({ draft }) => draft.shape && { type: "objective", at: draft.shape.at },

  tap: (turn, at) => turn.change({ shape: { at } }),

  draftOf: (action) => ({ shape: { at: /** @type {Api["ObjectiveAction"]} */ (action).at } }),
};
