# yaml-language-server: $schema=../../schema/pack.schema.json
id: putrid-pit
name: Putrid Pit
game: Warhammer Fantasy
source: The Putrid Pit terrain generator. Costs of movement come from the game's main rules.

features:
  - kind: stream
    name: Underground stream
    text: Both ends lie on an edge. Difficult ground, with at most one ford or bridge.
    movement: difficult
    line:
      width: {min: 1, max: 2}
      usualWidth: {min: 1.5, max: 2}
      ends: anyEdges
      winding: 1
      crossings: {features: [underground/bridge, underground/ford], most: 1, usual: 0.7, fromEnd: 2}
    rulings: ["A stream is 1 to 2 in wide, and difficult ground.", &twice A player may use one edge for both ends.]
    look: {fill: "#7dbbd9", ink: "#3a7ba0", accent: "#eaf6fb", texture: water}
  - kind: river
    name: Underground river
    text: Both ends lie on an edge. Impassable except at its one optional ford or bridge.
    movement: impassable
    line:
      width: {min: 3, max: 4}
      ends: anyEdges
      winding: 0.7
      crossings: {features: [underground/bridge, underground/ford], most: 1, fromEnd: 2}
    rulings: ["A river is 3 to 4 in wide, and impassable.", *twice, The generator gives it a crossing.]
    look: {fill: "#3f83b0", ink: "#1f4f73", accent: "#cfe8f5", texture: water}
  - kind: mine-head
    name: Mine-head
    text: A shaft 2 in across. A model that fits into it and moves over it is removed.
    effects: [{type: swallows, amount: 2}]
    area: {form: circle, across: {min: 2, max: 2}, round: true}
    rulings: [A model fits if its base is at most 2 in.]
    look: {fill: "#1d181b", ink: "#8a6a38"}
  - kind: fungus-patch
    name: Fungus patch
    text: "As dense woods: very difficult ground."
    movement: veryDifficult
    cover: soft
    sight: screened
    sightDepth: 2
    area: &patch {usual: {min: 9.5, max: 11}}
    rulings: &woods [Woods give soft cover., Woods block sight through more than 2 in.]
    look: {fill: "#7f6f90", ink: "#3d2f4d", accent: "#e3b04b", texture: toadstools}
  - kind: rockfall
    name: Rockfall
    text: Fallen stones. Difficult ground.
    movement: difficult
    area: *patch
    rulings: [A rockfall gives no cover.]
    look: {fill: "#a9a196", ink: "#4d4740", accent: "#c6c0b6", texture: rocks}
  - kind: stalagmites
    name: Stalagmites
    text: Tall rock formations. Impassable.
    movement: impassable
    sight: unspecified
    area: *patch
    look: {fill: "#6f6c5c", ink: "#2f2d22", accent: "#d6d1b8", texture: spikes}
  - kind: gas-pocket
    name: Gas pocket
    text: Passing through costs 1 Movement. Shots into or out of it are at -1 to hit.
    effects: [{type: slows, amount: 1}, {type: obscures, amount: -1}]
    area: *patch
    rulings: [Each penalty applies once in a move or a shot., A shot that only passes through is unaffected.]
    look: {fill: "#c3d67c", ink: "#7b9433", accent: "#e5f0b5", texture: cloud}
  - kind: vegetation
    name: Subterranean vegetation
    text: "As woods: difficult ground."
    movement: difficult
    cover: soft
    sight: screened
    sightDepth: 2
    area: *patch
    rulings: *woods
    look: {fill: "#6f9a74", ink: "#2c5236", accent: "#b9dfa0", texture: fronds}
  - kind: polluted-watercourse
    name: Polluted watercourse
    text: Both ends lie on an edge. Infantry cannot cross but by its one optional bridge, and die if they touch the water.
    movement: impassable
    effects: [{type: bars-only, trait: infantry, movement: difficult}, {type: kills, trait: infantry}]
    line:
      width: {min: 1, max: 2}
      usualWidth: {min: 1.6, max: 2}
      ends: anyEdges
      winding: 0.9
      crossings: {features: [underground/bridge], most: 1, fromEnd: 2}
    rulings:
      - It is 1 to 2 in wide, and difficult ground for models that are not infantry.
      - The bridge is safe, and the generator always adds it.
      - *twice
    look: {fill: "#86b52e", ink: "#3f5c10", accent: "#e6f7a3", texture: water}
  - kind: warpstone
    name: Warpstone deposit
    text: A wizard who moves over it gains one warpstone token, once for each wizard and deposit.
    effects: [{type: grants-token, trait: wizard, text: warpstone token}]
    area: {across: {min: 2, max: 4}, usual: {min: 3, max: 4}}
    rulings: [A deposit is 2 to 4 in across.]
    look: {fill: "#2f4a3a", ink: "#12251a", accent: "#59f08a", texture: crystals}

tables:
  - id: putrid-pit
    name: Putrid Pit
    text: The poisoned caves above a Skaven warpstone mine.
    dice: 2d6
    entries:
      - {roll: 2, name: Underground stream or river, features: [stream, river]}
      - {roll: 3, features: [mine-head]}
      - {roll: 4, features: [fungus-patch]}
      - {roll: 5-6, features: [rockfall]}
      - {roll: 7, features: [stalagmites]}
      - {roll: 8, features: [gas-pocket]}
      - {roll: 9, features: [vegetation]}
      - {roll: 10, features: [polluted-watercourse]}
      - {roll: 11-12, features: [warpstone]}

themes:
  - id: putrid-pit
    name: Putrid Pit
    text: Gas, foul water and warpstone.
    table: putrid-pit
    look: {fill: "#cdc8ae", ink: "#a19b7b", texture: scree}
    rulings:
      - The default board is 72 x 48 in, with one roll for each 9 in of the longest edge, rounded up. Players alternate.
      - Pieces lie wholly on the board and do not overlap. An area with no size in the source is 6 to 12 in across.
      - Zones run along the long edges, 12 in deep or a quarter of the short edge if that is less.
      - No crossing lies within 2 in of an end.
      - Very difficult ground quarters speed.
