# yaml-language-server: $schema=../../schema/pack.schema.json
id: jungle
name: Jungle battlefields
game: Warhammer 40,000
source: The jungle terrain generator and its rules for trails.

features:
  - kind: dangerous-terrain
    name: Dangerous terrain
    text: A Deathworld hazard up to 12 in across. Its effects are in the game's rulebook.
    movement: unspecified
    sight: unspecified
    effects: [{type: unspecified, text: the effects of Deathworld hazards}]
    area: {across: {min: 0, max: 12}, usual: {min: 8, max: 11}}
    variants:
      - {id: marshes, name: Marshes, look: {fill: "#7f9a7a", ink: "#33503a", accent: "#c9dcc0", texture: reeds}}
      - {id: thermotropic-vines, name: Thermotropic vines}
      - {id: venus-mantrap, name: Venus mantrap}
      - id: spitting-cactus
        name: Spitting cactus
        look: {fill: "#b9a866", ink: "#3f5a24", accent: "#8fc152", texture: spikes}
      - {id: strangle-vines, name: Strangle vines}
      - id: carnivore-lair
        name: Carnivore lair
        look: {fill: "#8a6a4d", ink: "#42301e", accent: "#f5efdc", texture: bones}
      - {id: boiling-mud, name: Boiling mud, look: {fill: "#96683f", ink: "#4d3018", accent: "#dcb488", texture: bubbles}}
      - {id: tar-pits, name: Tar pits, look: {fill: "#38322f", ink: "#14100e", accent: "#8d837c", texture: bubbles}}
    look: {fill: "#9c5560", ink: "#4d1f2b", accent: "#f0b9a0", texture: fronds}
  - kind: settlement
    name: Settlement
    text: Two to four buildings, with up to 12 in of adjoining wall or fence. D3 trails leave it.
    area:
      form: oval
      aspect: 0.92
      usual: {min: 11, max: 12}
      parts:
        - {features: [building], layout: scattered, least: 2, most: 4}
        - {features: [wall], layout: adjoining, length: 12}
    rulings: ["A settlement is 6 to 12 in across, and the ground between its buildings is open."]
    look: {fill: "#d5bf8f", ink: "#86703f", texture: scree}
  - kind: stream
    name: Stream
    text: Joins two edges, with at least one ford. A trail leaves each bank of a ford.
    movement: difficult
    line:
      width: {min: 1, max: 2}
      usualWidth: {min: 1.6, max: 2}
      ends: twoEdges
      winding: 1
      crossings: {features: [ford], least: 1, trails: true}
    rulings: ["A stream is 1 to 2 in wide, and difficult ground away from its fords.", The generator makes one ford.]
    look: {fill: "#62aed0", ink: "#255f80", accent: "#eaf6fb", texture: water}
  - kind: clearing
    name: Clearing
    text: Open ground 12 in across. D3 trails leave it.
    area: {form: circle, across: {min: 12, max: 12}, round: true}
    look: {fill: "#bfd389", ink: "#6f8f3f", texture: grass}
  - kind: cleared-ground
    name: Cleared ground
    text: In place of a clearing, 6 in of open ground all round a settlement that already stands.
    band: {around: [settlement], width: 6}
    trailsCross: true
    rulings:
      - The band is cut at the board's edge, and other pieces may stand on it.
      - A settlement can be cleared round once, and the band owes no trails.
    look: {fill: "#cbd596", ink: "#7f9350", texture: grass}
  - kind: hill
    name: Jungle hill
    text: High ground that stays jungle.
    raised: true
    overgrown: true
    trailsCross: true
    effects: [{type: unspecified, text: the rules for hills in jungle}]
    area: {usual: {min: 9, max: 11}}
    rulings: [&hills Hills block sight at ground level.]
    look: {fill: "#6d9a48", ink: "#d3e6a3", texture: contours}
  - kind: barren-hill
    name: Barren hill
    text: High ground with no jungle on it.
    raised: true
    effects: [{type: unspecified, text: the rules for hills in jungle}]
    area: {usual: {min: 9, max: 11}}
    rulings: [*hills]
    look: {fill: "#cdae78", ink: "#85693a", texture: contours}
  - kind: road
    name: Road
    text: About 4 in wide, from an edge to another edge, a settlement or a clearing. It crosses by bridge or ford.
    trailsCross: true
    line:
      width: {min: 3, max: 5}
      usualWidth: {min: 4, max: 4}
      ends: twoEdges
      endsAt: [settlement, clearing]
      winding: 0.25
      bridges: [bridge, ford]
    rulings:
      - A road is 3 to 5 in wide.
      - A stream or ravine may cross a road that was there first. It lists that crossing, which is safe and owes no trails.
    look: {fill: "#c9b08a", ink: "#77603b", texture: scree}
  - kind: ravine
    name: Ravine
    text: Starts on an edge, 12 to 24 in long. Impassable but for a fallen tree halfway, with a trail from each side.
    movement: impassable
    line:
      width: {min: 1, max: 6}
      usualWidth: {min: 2.5, max: 4.5}
      length: {min: 12, max: 24}
      ends: oneEdge
      tapers: true
      winding: 0.4
      crossings: {features: [fallen-tree], least: 1, most: 1, midpoint: true, trails: true}
    look: {fill: "#43352b", ink: "#16100c", accent: "#8a7358", texture: depths}
  - kind: overgrown-ruins
    name: Overgrown ruins
    text: Difficult ground, with up to 12 in of adjoining wall.
    movement: difficult
    area:
      usual: {min: 9, max: 11}
      parts: [{features: [wall], layout: adjoining, length: 12}]
    look: {fill: "#a3ab8e", ink: "#4f5943", accent: "#d5d6c8", texture: stones}

  - kind: jungle
    name: Jungle
    text: All that is not a feature or a trail. It should cover 50% to 90% of the board.
    movement: unspecified
    sight: screened
    fitting: {}
    look: {fill: "#2f5d34", ink: "#1f4426", accent: "#4a8146", texture: canopy}
  - kind: trail
    name: Trail
    text: Open ground, 2 in wide and 12 to 36 in long. Sight runs along it, but not down into it from a hill.
    effects: [{type: canopy}]
    fitting: {size: 2}
    rulings:
      - A trail may bend. It is measured along its centre line, from its source's rim or bank to first contact with its end.
      - The trails of one feature end at different places. Each edge, feature and trail is one place.
      - No trail returns to its source or ends on another trail of that source.
      - A trail may cross a road, a trail, a jungle hill or cleared ground, and water or a ravine only at a crossing.
      - Its centre line keeps 1 in from every other feature.
      - Where no legal trail is found, first its length gives way, then it may repeat a destination, then it is waived.
    look: {fill: "#dcc896", ink: "#8a7444"}
  - kind: ford
    name: Ford
    text: Open ground.
    fitting: {size: 3}
    rulings: [&wide A crossing is 3 in wide.]
    look: {fill: "#cfe0d6", ink: "#6f8f98", texture: scree}
  - kind: bridge
    name: Bridge
    text: Carries a road over a stream or ravine.
    fitting: {size: 3}
    rulings: [A road's crossing is as wide as the road.]
    look: {fill: "#c69c62", ink: "#5a3e1c", texture: planks}
  - kind: fallen-tree
    name: Fallen tree
    text: Difficult ground. Each model that crosses rolls a D6, and is removed on a 1.
    movement: difficult
    effects: [{type: risk, dice: d6, amount: 1}]
    fitting: {size: 3}
    rulings: [*wide]
    look: {fill: "#a67744", ink: "#4a3015", texture: log}
  - kind: building
    name: Building
    text: One of a settlement's huts or sheds.
    movement: impassable
    sight: blocked
    fitting: {size: 3.4}
    rulings: ["A building is impassable, and blocks sight."]
    look: {fill: "#a85f3c", ink: "#4a2514", texture: roof}
  - kind: wall
    name: Wall or fence
    text: A low barrier.
    movement: obstacle
    fitting: {size: 0.4}
    rulings: [A wall or fence is an obstacle.]
    look: {fill: "#77705f", ink: "#332f26"}

tables:
  - id: jungle
    name: Jungle
    text: Players take turns to roll and place, once for each 12 in of the longest edge. Then they lay the trails.
    dice: 2d6
    rulings: [The D3 for trails is rolled with its feature.]
    entries:
      - roll: 2
        features: [dangerous-terrain]
        followUps: [{id: hazard, table: jungle-dangerous-terrain}]
      - {roll: 3, features: [settlement], followUps: &trails [{id: trails, dice: d3}]}
      - {roll: 4, features: [stream]}
      - {roll: 5, name: Clearing, features: [clearing, cleared-ground], followUps: *trails}
      - {roll: 6, name: Hill, features: [hill]}
      - {roll: 7, name: Clearing, features: [clearing, cleared-ground], followUps: *trails}
      - {roll: 8, features: [barren-hill]}
      - {roll: 9, name: Clearing, features: [clearing, cleared-ground], followUps: *trails}
      - {roll: 10, features: [road]}
      - {roll: 11, features: [ravine]}
      - {roll: 12, features: [overgrown-ruins]}
  - id: jungle-dangerous-terrain
    name: Jungle dangerous terrain
    text: Which hazard a roll of 2 on the jungle table places.
    dice: d6
    entries:
      - roll: 1
        name: Marshes
        text: &see Up to 12 in across. The source does not give its effects; they are in the game's rulebook.
        variants: [marshes]
        effects: &hazard [{type: unspecified, text: the effects of Deathworld hazards}]
      - {roll: 2, name: Thermotropic vines, text: *see, variants: [thermotropic-vines], effects: *hazard}
      - {roll: 3, name: Venus mantrap, text: *see, variants: [venus-mantrap], effects: *hazard}
      - roll: 4
        name: Spitting cactus or strangle vines
        text: *see
        variants: [spitting-cactus, strangle-vines]
        effects: *hazard
      - {roll: 5, name: Carnivore lair, text: *see, variants: [carnivore-lair], effects: *hazard}
      - {roll: 6, name: Boiling mud or tar pits, text: *see, variants: [boiling-mud, tar-pits], effects: *hazard}

themes:
  - id: jungle
    name: Jungle
    text: Clearings, streams and settlements, linked by trails through dense jungle.
    table: jungle
    inchesPerRoll: 12
    trails: {feature: trail, length: {min: 12, max: 36}, clearance: 1}
    ground: {feature: jungle, cover: {min: 0.5, max: 0.9}}
    pace: null
    rulings:
      - The default board is 72 x 48 in, and the number of rolls is rounded up.
      - Pieces lie wholly on the board and do not overlap. An area with no size in the source is 6 to 12 in across.
      - Zones run along the long edges, 12 in deep or a quarter of the short edge if that is less.
      - Turns keep alternating into the trail phase, and a player may pick any feature that still owes trails.
      - Jungle cover is the board less the union of all trails and pieces, jungle hills excepted.
