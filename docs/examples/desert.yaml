# yaml-language-server: $schema=../../schema/pack.schema.json
id: desert
name: Desert
source: An example of house rules. It is from no game.

features:
  - kind: dunes
    name: Dunes
    text: Soft sand. Difficult, high ground.
    movement: difficult
    raised: true
    area: {aspect: 0.6, across: {min: 8, max: 16}}
    look: {fill: "#e8c37c", ink: "#a5793a", texture: dunes}
  - kind: oasis
    name: Oasis
    text: Palms that give soft cover.
    cover: soft
    sight: screened
    sightDepth: 3
    look: {fill: "#7fb08a", ink: "#2f5d3f", accent: "#bfe39a", texture: fronds}
  - kind: wadi
    name: Wadi
    text: A dry river bed. Climbing through it costs 2 in.
    effects: [{type: toll, amount: 2}]
    line:
      width: {min: 2, max: 3}
      ends: twoEdges
      crossings: {features: [underground/bridge], most: 1}
    look: {fill: "#c39a6b", ink: "#7b5833", texture: scree}

tables:
  - id: desert
    name: Desert
    dice: d6
    entries:
      - {roll: 1, features: [wadi]}
      - {roll: 2-3, features: [dunes]}
      - {roll: 4, features: [oasis]}
      - {roll: 5-6, features: [underground/boulders, underground/ruin]}

themes:
  - id: desert
    name: Desert
    table: desert
    look: {fill: "#f1dfb2", ink: "#cdb57f", texture: scree}
