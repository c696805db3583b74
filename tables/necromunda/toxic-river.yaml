# yaml-language-server: $schema=../../schema/pack.schema.json
id: toxic-river
name: Toxic rivers
game: Necromunda
source: House rules for toxic rivers. They name three further tables without giving them.

external:
  - {id: river-loot, name: River Loot}
  - {id: river-mutation, name: Mutation}
  - {id: toxic-recovery, name: Toxic Recovery}

tables:
  - id: toxic-river
    name: Toxic river
    text: What becomes of a fighter who falls in. Going out of action here means Toxic Recovery, not Lasting Injury.
    dice: d66
    rulings:
      - The token that a fighter loses is the ready marker.
      - A seriously injured fighter goes out of action with no D66.
      - The bank depends on the whole distance, not on the die. Distances follow the river's centre line.
      - Distance from an enemy is measured base to base.
      - A blocked fighter slides downstream even after being washed upstream, and is out of action on leaving the board.
    entries:
      - roll: 11-16
        name: Stuck Under
        text: Face down and untouchable. Counts as seriously injured for bottle tests, and rolls again as the turn ends.
        effects: [{type: stuck}]
        followUps: [{id: again, table: toxic-river, deferred: "at the end of the turn, after injury checks"}]
      - roll: 21-46
        name: Lost in the Goo
        text: Out of action.
        effects: [{type: out-of-action}]
        followUps: [{id: recovery, table: toxic-recovery}]
      - roll: 51-53
        name: Washed Downstream
        text: Carried D3+3 in downstream, and pinned. An odd distance means the same bank, an even one the other.
        effects: [{type: washed, direction: downstream}]
        followUps: [{id: distance, dice: d3+3}]
      - roll: 54-56
        name: Strong Currents
        text: Carried D6+3 in downstream, and pinned. An odd distance means the same bank, an even one the other.
        effects: [{type: washed, direction: downstream}]
        followUps: [{id: distance, dice: d6+3}]
      - roll: 61
        name: Strange Currents
        text: Carried D3+3 in upstream, and pinned. An odd distance means the same bank, an even one the other.
        effects: [{type: washed, direction: upstream}]
        followUps: [{id: distance, dice: d3+3}]
      - roll: 62
        name: Strong Swimmer
        text: Pinned on either bank, within 6 in of the fall.
        effects: [{type: lands, bank: either, amount: 6, stance: pinned}]
        rulings: [The 6 in are measured along the river.]
      - roll: 63
        name: Taking a Shortcut
        text: Pinned on the other bank.
        effects: [{type: lands, bank: other, amount: 0, stance: pinned}]
        rulings: [The fighter lands directly opposite the fall.]
      - roll: 64
        name: Something Shiny
        text: Finds something. Roll on River Loot.
        effects: [{type: lands, bank: entry, amount: 0, stance: pinned}]
        followUps: [{id: loot, table: river-loot}]
        rulings: [The fighter is then pinned on the bank of the fall.]
      - roll: 65
        name: Mutation
        text: Carried D6+3 in downstream, and pinned. Roll on Mutation.
        effects: [{type: washed, direction: downstream}]
        followUps: [{id: distance, dice: d6+3}, {id: mutation, table: river-mutation}]
      - roll: 66
        name: Heroic Effort
        text: Climbs out as near the fall as possible, standing, with a ready marker and 1 XP.
        effects:
          - {type: lands, bank: entry, amount: 0, stance: standing}
          - {type: ready-marker}
          - {type: experience, amount: 1}
