# yaml-language-server: $schema=../../schema/pack.schema.json
id: putrid-pit
name: Putrid Pit
version: 2
game: Warhammer Fantasy
source: The Putrid Pit terrain generator. Costs of movement come from the game's main rules.

features:
  - kind: stream
    name: Underground stream
    text: Both ends lie on an edge. Difficult ground, with at most one ford or bridge.
    movement: difficult
    line:
      width: {min: 1, max: 2}
      anyWidth: true
      usualWidth: {min: 1.5, max: 2}
      ends: anyEdges
      winding: 1
      crossings: {features: [underground/bridge, underground/ford], most: 1, usual: 0.7, fromEnd: 2}
    rulings: ["A stream is difficult ground, drawn 1 to 2 in wide.", &twice A player may use one edge for both ends.]
    look:
      fill: "#7dbbd9"
      ink: "#3a7ba0"
      accent: "#eaf6fb"
      texture: water
      paint:
        brush: water
        colour: "#1c6480"
        accent: "#62b8b4"
        scatter:
          - {stamp: stones, colour: "#8f8c86", across: 0.8, cover: 0.07, atRim: true}
  - kind: river
    name: Underground river
    text: Both ends lie on an edge. Impassable except at its one optional ford or bridge.
    movement: impassable
    line:
      width: {min: 3, max: 4}
      anyWidth: true
      ends: anyEdges
      winding: 0.7
      crossings: {features: [underground/bridge, underground/ford], most: 1, fromEnd: 2}
    rulings: ["A river is impassable, and drawn 3 to 4 in wide.", *twice, The generator gives it a crossing.]
    look:
      fill: "#3f83b0"
      ink: "#1f4f73"
      accent: "#cfe8f5"
      texture: water
      paint:
        brush: water
        colour: "#134562"
        accent: "#4fa3ad"
        scatter:
          - {stamp: boulder, colour: "#8c8a86", across: 1, cover: 0.03, atRim: true}
          - {stamp: stones, colour: "#8f8c86", across: 0.8, cover: 0.035, atRim: true}
  - kind: mine-head
    name: Mine-head
    text: A shaft 2 in across. A model that fits into it and moves over it is removed.
    effects: [{type: swallows, amount: 2}]
    area: {form: circle, across: {min: 2, max: 2}, round: true}
    rulings: [A model fits if its base is at most 2 in.]
    look:
      fill: "#1d181b"
      ink: "#8a6a38"
      paint: {brush: shaft, colour: "#6f6358", accent: "#a67c4c"}
  - kind: fungus-patch
    name: Fungus patch
    alsoCalled: [mushrooms, toadstools, fungi]
    text: "As dense woods: very difficult ground."
    movement: veryDifficult
    cover: soft
    sight: screened
    sightDepth: 2
    effects: [{type: tall, amount: 4}]
    area: &patch {usual: {min: 6.5, max: 12}, anySize: true}
    rulings: &woods [Woods give soft cover., Woods block sight through more than 2 in.]
    look:
      fill: "#7f6f90"
      ink: "#3d2f4d"
      accent: "#e3b04b"
      texture: toadstools
      paint:
        brush: earth
        colour: "#463650"
        accent: "#7a4f7f"
        scatter:
          - {stamp: toadstool, colour: "#dd8530", accent: "#fff0c8", across: 3, cover: 0.4}
          - {stamp: toadstool, colour: "#9566c9", accent: "#ecdcff", across: 1.7, cover: 0.34}
          - {stamp: toadstool, colour: "#c9c25a", accent: "#fffbd8", across: 0.9, cover: 0.1}
  - kind: rockfall
    name: Rockfall
    alsoCalled: [rocks, boulders, rubble]
    text: Fallen stones. Difficult ground.
    movement: difficult
    area: *patch
    rulings: [A rockfall gives no cover.]
    look:
      fill: "#a9a196"
      ink: "#4d4740"
      accent: "#c6c0b6"
      texture: rocks
      paint:
        brush: earth
        colour: "#5a5347"
        accent: "#6b6660"
        scatter:
          - {stamp: boulder, colour: "#a39a88", accent: "#8a9440", across: 2.4, cover: 0.5}
          - {stamp: boulder, colour: "#a39a88", accent: "#8a9440", across: 1.5, cover: 0.3}
          - {stamp: stones, colour: "#a39a88", across: 1.2, cover: 0.1}
  - kind: stalagmites
    name: Stalagmites
    text: Tall rock formations. Impassable.
    movement: impassable
    sight: blocked
    effects: [{type: tall, amount: 6}]
    area: *patch
    rulings: ["They are tall, and block sight."]
    look:
      fill: "#6f6c5c"
      ink: "#2f2d22"
      accent: "#d6d1b8"
      texture: spikes
      paint:
        brush: earth
        colour: "#403b35"
        accent: "#857a6c"
        scatter:
          - {stamp: spike, colour: "#b0a888", across: 4, cover: 0.5}
          - {stamp: spike, colour: "#b0a888", across: 2, cover: 0.17}
          - {stamp: stones, colour: "#8d8474", across: 1, cover: 0.12}
  - kind: gas-pocket
    name: Gas pocket
    text: Passing through costs 1 Movement. Shots into or out of it are at -1 to hit.
    effects: [{type: slows, amount: 1}, {type: obscures, amount: -1}]
    area: *patch
    rulings: [Each penalty applies once in a move or a shot., A shot that only passes through is unaffected.]
    look:
      fill: "#c3d67c"
      ink: "#7b9433"
      accent: "#e5f0b5"
      texture: cloud
      paint:
        brush: mist
        colour: "#7fa32e"
        accent: "#d9f07c"
        scatter:
          - {stamp: puff, colour: "#b5d455", accent: "#f2ffb8", across: 4.2, cover: 0.3}
          - {stamp: bubble, colour: "#b5d455", accent: "#f7ffd0", across: 0.7, cover: 0.03}
  - kind: vegetation
    name: Subterranean vegetation
    text: "As woods: difficult ground."
    movement: difficult
    cover: soft
    sight: screened
    sightDepth: 2
    effects: [{type: tall, amount: 4}]
    area: *patch
    rulings: *woods
    look:
      fill: "#6f9a74"
      ink: "#2c5236"
      accent: "#b9dfa0"
      texture: fronds
      paint:
        brush: earth
        colour: "#33473f"
        accent: "#3f7059"
        scatter:
          - {stamp: fern, colour: "#3f9478", accent: "#b0eec0", across: 4, cover: 0.5}
          - {stamp: fern, colour: "#7f74b0", accent: "#d9ccff", across: 2, cover: 0.2}
          - {stamp: spores, colour: "#9ff5c8", accent: "#f0fff4", across: 1.8, cover: 0.1}
  - kind: polluted-watercourse
    name: Polluted watercourse
    text: Both ends lie on an edge. Infantry cannot cross but by its one optional bridge, and die if they touch the water.
    movement: impassable
    effects: [{type: bars-only, trait: infantry, movement: difficult}, {type: kills, trait: infantry}]
    line:
      width: {min: 1, max: 2}
      anyWidth: true
      usualWidth: {min: 1.6, max: 2}
      ends: anyEdges
      winding: 0.9
      crossings: {features: [underground/bridge], most: 1, fromEnd: 2}
    rulings:
      - It is drawn 1 to 2 in wide, and is difficult ground for models that are not infantry.
      - The bridge is safe, and the generator always adds it.
      - *twice
    look:
      fill: "#86b52e"
      ink: "#3f5c10"
      accent: "#e6f7a3"
      texture: water
      paint:
        brush: water
        colour: "#4a7510"
        accent: "#bcd93c"
        scatter:
          - {stamp: bubble, colour: "#8fbd28", accent: "#f2ffb0", across: 0.8, cover: 0.1}
          - {stamp: stones, colour: "#77725c", across: 0.8, cover: 0.042, atRim: true}
  - kind: warpstone
    name: Warpstone deposit
    text: A wizard who moves over it gains one warpstone token, once for each wizard and deposit.
    effects: [{type: grants-token, trait: wizard, text: warpstone token}]
    area: {across: {min: 2, max: 4}, usual: {min: 3, max: 4}, anySize: true}
    rulings: [The generator draws a deposit 2 to 4 in across.]
    look:
      fill: "#2f4a3a"
      ink: "#12251a"
      accent: "#59f08a"
      texture: crystals
      paint:
        brush: earth
        colour: "#26382e"
        accent: "#2fbf66"
        scatter:
          - {stamp: crystal, colour: "#35e070", accent: "#dcffe0", across: 2.8, cover: 0.6}
          - {stamp: crystal, colour: "#35e070", accent: "#dcffe0", across: 1.1, cover: 0.3}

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
    look:
      fill: "#cdc8ae"
      ink: "#a19b7b"
      texture: scree
      paint:
        brush: cavern
        colour: "#888268"
        accent: "#7f9a22"
        scatter:
          - {stamp: puddle, colour: "#828c50", accent: "#e6f5a0", across: 2, cover: 0.004}
          - {stamp: stones, colour: "#99937a", across: 1.9, cover: 0.03}
          - {stamp: spores, colour: "#d0f55a", accent: "#f7ffd0", across: 3.6, cover: 0.02}
    rulings:
      - The default board is 72 x 48 in, with one roll for each 9 in of the longest edge, rounded up. Players alternate.
      - Pieces lie wholly on the board and do not overlap. An area with no size in the source may have any; the generator draws 6 to 12 in across.
      - Zones run along the long edges, 12 in deep or a quarter of the short edge if that is less.
      - No crossing lies within 2 in of an end.
      - Very difficult ground quarters speed.
