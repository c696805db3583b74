# yaml-language-server: $schema=../../schema/pack.schema.json
id: warlord
name: Warlord terrain
game: "Warlord: Saga of the Storm"
source: The terrain chart from War Journal 2, as adapted by a play group.

tables:
  - id: warlord-terrain
    name: Warlord terrain
    text: One roll for the whole game, once every deck is fixed and before any character enters play.
    dice: d20
    entries:
      - roll: 1
        name: Dwarven Caves
        text: An army is at most 5 wide. No advance or entry may make it 6.
        effects: [{type: max-width, amount: 5}]
        rulings: [Width is counted for each rank.]
      - roll: 2
        name: Nothrog Swamps
        text: A steed cannot be spent to change rank.
        effects: [{type: no-steed-move}]
      - roll: 3
        name: High Winds
        text: Ranged attacks are at -1.
        effects: [{type: ranged-modifier, amount: -1}]
      - roll: 4
        name: Open Fields
        text: Spending to move gives one more rank.
        effects: [{type: extra-rank, amount: 1}]
      - roll: 5
        name: Mountain Pass
        text: Each player plays at most 2 characters in a turn.
        effects: [{type: max-plays, amount: 2}]
        rulings: [The starting army does not count.]
      - roll: 6
        name: Strange Voices
        text: Difficulty checks are at +2.
        effects: [{type: check-modifier, amount: 2}]
      - roll: 7
        name: Mission of Death
        text: >-
          Once a game, a discarded card serves as a classless level 5 React before a melee strike at a spent target.
          The roll counts as a natural 19 or 20, by choice, and deals one more wound.
        effects: [{type: death-react, amount: 1, level: 5}]
        rulings: [Each player has one use.]
      - roll: 8
        name: Fog of Forgetfulness
        text: Character text is blank, except on Warlords and for factional alignment.
        effects: [{type: blank-text}]
        rulings: [A character with factional alignment keeps only that part of its text.]
      - roll: 9
        name: Support of the Guilds
        text: Once starting armies are shown, each player may add two level 1 characters and one of level 2 from the deck.
        effects: [{type: extra-characters, amount: 2, level: 1}, {type: extra-characters, amount: 1, level: 2}]
      - roll: 10
        name: The Generals
        text: A starting army may include one level 3 character, in rank 3.
        effects: [{type: starting-character, amount: 1, level: 3, rank: 3}]
      - roll: 11
        name: Uh Oh...
        text: A melee strike deals one wound, whatever else applies. Spells are unaffected.
        effects: [{type: fixed-wounds, amount: 1}]
      - roll: 12-20
        name: No Terrain
        text: The usual rules apply.
