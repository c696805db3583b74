# yaml-language-server: $schema=../../schema/pack.schema.json
id: city-ruins
name: City ruins
version: 2
source: Our own theme, and no game's rules. Its footprints have the sizes that are usual at tournaments.

features:
  - kind: large-ruin
    name: Large ruin
    alsoCalled: [big ruin]
    text: The shell of a hall, 11.5 x 7 in. Difficult ground and hard cover. One sees into and out of it, but not through it.
    movement: difficult
    cover: hard
    sight: blockedThrough
    effects: [{type: tall, amount: 9}]
    area:
      form: box
      across: {min: 6, max: 14}
      anySize: true
      footprint: [[0, 0], [11.5, 0], [11.5, 7], [0, 7]]
      abuts: &all [large-ruin, small-ruin, corner-ruin, long-wall, short-wall]
      parts: &walls [{features: [ruined-wall], layout: gapped}]
    rulings: &ours [This piece and its rules are our own.]
    look:
      fill: "#a9a59e"
      ink: "#4b4843"
      accent: "#cfcbc3"
      texture: paving
      paint:
        brush: paving
        colour: "#bdb29c"
        accent: "#5a4c3c"
        scatter:
          - {stamp: drum, colour: "#d6cebb", across: 2.4, cover: 0.04}
          - {stamp: block, colour: "#bdb6a8", accent: "#6f7d4a", across: 1.4, cover: 0.084}
          - {stamp: stones, colour: "#bdb6a8", across: 1.3, cover: 0.144}
  - kind: small-ruin
    name: Small ruin
    text: A gutted house, 6 x 4 in. Difficult ground and hard cover. One sees into and out of it, but not through it.
    movement: difficult
    cover: hard
    sight: blockedThrough
    effects: [{type: tall, amount: 5}]
    area:
      form: box
      across: {min: 4, max: 8}
      anySize: true
      footprint: [[0, 0], [6, 0], [6, 4], [0, 4]]
      abuts: *all
      parts: *walls
    rulings: *ours
    look:
      fill: "#b49a80"
      ink: "#54402e"
      accent: "#d9c4aa"
      texture: planks
      paint:
        brush: boards
        colour: "#a37f58"
        accent: "#2f2620"
        scatter:
          - {stamp: beam, colour: "#7f5c3a", across: 2, cover: 0.1}
          - {stamp: block, colour: "#b0705a", across: 0.9, cover: 0.06}
          - {stamp: stones, colour: "#b0705a", across: 1, cover: 0.12}
  - kind: corner-ruin
    name: Collapsed corner
    alsoCalled: [ruined corner]
    text: A wedge of fallen masonry, 11.5 x 8 in. Difficult ground and hard cover. One sees into and out of it, but not through it.
    movement: difficult
    cover: hard
    sight: blockedThrough
    effects: [{type: tall, amount: 5}]
    area:
      form: box
      across: {min: 6, max: 14.5}
      anySize: true
      footprint: [[0, 0], [8, 0], [2, 11.5], [0, 11.5]]
      abuts: *all
    rulings: *ours
    look:
      fill: "#9d968c"
      ink: "#45403a"
      accent: "#cdc6bb"
      texture: rocks
      paint:
        brush: earth
        colour: "#5a5550"
        accent: "#7f6a5a"
        scatter:
          - {stamp: block, colour: "#b9b3a6", across: 2.3, cover: 0.35}
          - {stamp: beam, colour: "#7f5c3a", across: 2.4, cover: 0.08}
          - {stamp: block, colour: "#b0705a", across: 1.1, cover: 0.18}
          - {stamp: stones, colour: "#a8a296", across: 1.2, cover: 0.25}
  - kind: long-wall
    name: Fallen arcade
    text: A row of broken arches, 10 x 2.5 in. Difficult ground and hard cover. One sees into and out of it, but not through it.
    movement: difficult
    cover: hard
    sight: blockedThrough
    effects: [{type: tall, amount: 3}]
    area:
      form: box
      aspect: 0.25
      across: {min: 6, max: 11}
      anySize: true
      footprint: [[0, 0], [10, 0], [10, 2.5], [0, 2.5]]
      abuts: *all
    rulings: *ours
    look:
      fill: "#8f949a"
      ink: "#383d44"
      accent: "#c9ced4"
      texture: stones
      paint:
        brush: paving
        colour: "#7f848c"
        accent: "#3a3d44"
        scatter:
          - {stamp: drum, colour: "#cfd0cc", across: 2.3, cover: 0.3}
          - {stamp: block, colour: "#bcbfc0", across: 1.4, cover: 0.28}
          - {stamp: stones, colour: "#bcbfc0", across: 1, cover: 0.16}
  - kind: short-wall
    name: Barricade
    text: Heaped wreckage, 6 x 2 in. Difficult ground and hard cover. One sees into and out of it, but not through it.
    movement: difficult
    cover: hard
    sight: blockedThrough
    effects: [{type: tall, amount: 3}]
    area:
      form: box
      aspect: 0.33
      across: {min: 4, max: 7}
      anySize: true
      footprint: [[0, 0], [6, 0], [6, 2], [0, 2]]
      abuts: *all
    rulings: *ours
    look:
      fill: "#96704f"
      ink: "#422c19"
      accent: "#c9a073"
      texture: crates
      paint:
        brush: earth
        colour: "#4f443a"
        accent: "#6f5f4c"
        scatter:
          - {stamp: crate, colour: "#ab8350", across: 1.7, cover: 0.42}
          - {stamp: barrel, colour: "#8f4a38", across: 1, cover: 0.2}
          - {stamp: beam, colour: "#a67c4c", across: 1.6, cover: 0.3}

  - kind: ruined-wall
    name: Ruined wall
    text: What still stands of an outer wall. It plays as the rest of its ruin.
    movement: difficult
    cover: hard
    sight: blockedThrough
    effects: [{type: tall, amount: 3}]
    fitting: {size: 0.5}
    look:
      fill: "#5f5a53"
      ink: "#2a2723"
      paint: {brush: masonry, colour: "#968d86"}

themes:
  - id: ruins
    name: City ruins
    text: Our own theme for tournaments. Sixteen ruins of fixed sizes, placed so that neither army starts in the open.
    pieces:
      - {feature: large-ruin, count: 4}
      - {feature: small-ruin, count: 4}
      - {feature: short-wall, count: 4}
      - {feature: long-wall, count: 2}
      - {feature: corner-ruin, count: 2}
    width: 60
    depth: 44
    scenario: long-edges
    symmetric: true
    passage: 4
    look:
      fill: "#d6d2ca"
      ink: "#b3aea4"
      texture: scree
      paint:
        brush: paving
        colour: "#837e78"
        accent: "#94764f"
        scatter:
          - {stamp: block, colour: "#a39d92", across: 3, cover: 0.85, atRim: true}
          - {stamp: stain, colour: "#2f2b2a", across: 8, cover: 0.06}
          - {stamp: stones, colour: "#96918a", across: 1.9, cover: 0.03}
          - {stamp: tuft, colour: "#6f7a4a", accent: "#a3ab6b", across: 1.3, cover: 0.01}
    rulings:
      - This theme and all its rules are our own.
      - Pieces lie wholly on the board. They may abut, and do not overlap.
      - Another size of board takes the same pieces in proportion to its area, in pairs.
      - A smaller board leaves out pieces longer than 40% of its short edge, and covers as much ground with the rest.
